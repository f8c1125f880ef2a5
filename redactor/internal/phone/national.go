package phone

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/numeral"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// mostNationalGroups is how many groups a number without an exit code has at most: 06 12 34 56 78.
const mostNationalGroups = 5

// national reads the longest number at first that is valid and grouped as its country does.
func (f *finder) national(best *candidate, first int) (found bool) {
	in := f.in
	if first == f.last || f.rowBefore(first) > 1 && in.Gap(first+1) == " " && in.Gap(min(first+2, f.last)) == " " {
		return false // one group, or the middle of a row
	}
	var c candidate
	for word := first; word <= f.last && c.extend(in, word) && !c.misparted; word++ {
		if c.groups > mostNationalGroups && !startsExitCode(c.digits[:]) || c.count > 2 && string(c.digits[:3]) == "000" {
			break
		}
		if c.groups > 2 && in.Words[word].Len() == 1 && !c.bracketed && c.digits[0] != '0' {
			break
		}
		if c.groups > 1 && c.count >= minUncued && f.canEnd(word) && f.isNational(&c) {
			*best, found = c, true
		}
	}
	if !found || f.context > none {
		return found
	}
	if best.bracketed {
		return true
	}
	if !best.dashed && best.digits[0] != '0' && in.KeyAt(best.start).Has(hint.Counter) {
		return false
	}
	return !isOtherNumber(in, best)
}

// isOtherNumber reports whether the words around c show it to be an order number, a quantity or part of an id.
func isOtherNumber(in *site.Input, c *candidate) bool {
	_, labelled := numeral.Label(in, c.first)
	return labelled || numeral.InIdentifier(in, c.start, c.end) || numeral.IsQuantity(in, c.first, c.last)
}

func (f *finder) isNational(c *candidate) bool {
	likely := f.plans.likely(c)
	if likely == 0 && !hasExitCode(c.digits[:c.count]) {
		return false
	}
	marked, layout := c.isMarked(), c.layout
	if c.onlySpaces() && !f.standsApart(c) || c.isOtherNotation() || c.hasOddSeparators() || isLookalike(f.in, c) {
		return false
	}
	if country, rest := dialledAbroad(c.digits[:c.count]); country != nil && c.cuts>>(c.count-len(rest)-1)&3 != 0 {
		return true
	}
	for i, country := range f.plans.all() {
		if likely>>(i%planBits)&1 == 0 {
			continue
		}
		if country.code == "1" && layout&^0x1000 == 0x334 && c.bracketed && c.dashed {
			return true // nothing else is written (123) 456-7890
		}
		r := country.read(c)
		// Without a trunk prefix, groups with spaces are often just a row of numbers.
		if r.grouped && (marked || r.trunk > 0 || r.mobile || !c.onlySpaces() || country.trunk == "" || country.code == "1") ||
			r.clipped && isAnswer(f.in, c) {
			return true
		}
	}
	return false
}

// isLookalike knows the other numbers that some country's grouping fits.
func isLookalike(in *site.Input, c *candidate) bool {
	switch layout := c.layout; {
	case c.dashed && (layout == 0x54 || layout == 0x324): // a ZIP+4 code, an SSN
		return true
	case c.onlySpaces() && c.digits[0] == '0' && c.cuts&0b10 != 0 && string(c.digits[1:3]) != "80": // a column that holds 0, but not 0 800
		return true
	case c.isMarked():
		return false
	case c.isRound(), layout&0xff == 0x44 && c.isYear(c.count-8) && c.isYear(c.count-4): // amounts, a season
		return true
	case c.onlySpaces(): // thousands, aligned columns, an access log's status and sizes
		return layout == 0x333 || c.end-c.start >= c.count+c.groups && !c.wrapped || strings.HasSuffix(in.Gap(c.first), `" `)
	default: // a range or a difference
		return layout == 0x55 && (string(c.digits[:5]) < string(c.digits[5:10]) || in.Gap(c.last) == " - ")
	}
}

// standsApart reports whether groups with spaces between them are more than a part of a table or a hex dump.
func (f *finder) standsApart(c *candidate) bool {
	in, spare := f.in, 0
	before, after := f.rowBefore(c.first), f.last-c.last
	if after > 0 && in.Gap(c.last+1) != " " || after > 1 && in.Gap(c.last+2) != " " {
		after = 0 // a date or 24/7 follows
	}
	if (c.digits[0] == '0' || f.context > none) && (before == 0 || in.Words[c.first-1].Len() < 6) {
		spare = 1 // a house number or an hour may stand beside it
	}
	if before > spare || spare == 0 && c.layout != 0x334 && (isPaddedColumn(in, c.first, c.first-1) || isPaddedColumn(in, c.last+1, c.last+1)) {
		return false
	}
	size := in.Words[c.first].Len()
	if size == 2 && (isHexByte(in, f.from-1, f.from) || isHexByte(in, f.last+1, f.last+1) || before+after > 1 && after%c.groups != 0) {
		return false
	}
	return after <= spare || after >= c.groups && in.Words[c.last+1].Len() == size && (in.Word(c.last + 1)[0] == '0') == (c.digits[0] == '0')
}

// rowBefore counts the groups before word, unless they are a value of another notation, such as a date.
func (f *finder) rowBefore(word int) int {
	isDecimal := word > f.from+2 && f.in.Gap(word-1) == "." && strings.TrimSpace(f.in.Gap(word-2)) == ""
	if word > f.from+1 && (strings.TrimSpace(f.in.Gap(word)) != "" || f.in.Gap(word-1) != " " && !isDecimal) {
		return 0
	}
	return word - f.from
}

// isPaddedColumn reports whether word is a number, and the gap before word gap is too wide for a run.
func isPaddedColumn(in *site.Input, gap, word int) bool {
	return word >= 0 && word < len(in.Words) && scan.Digits.HasAll(in.Word(word)) && len(in.Gap(gap)) > 2 && strings.Trim(in.Gap(gap), " ") == ""
}

// isHexByte reports whether word is a byte such as 0a or ff, and the gap before word gap is a space.
func isHexByte(in *site.Input, word, gap int) bool {
	if word < 0 || word >= len(in.Words) || in.Words[word].Len() != 2 || in.Gap(gap) != " " {
		return false
	}
	text := in.Word(word)
	return text == "ff" || strings.Trim(text, "0123456789abcdefABCDEF") == "" && scan.IsDigit(text[0]) != scan.IsDigit(text[1])
}
