package phone

import (
	"math/bits"
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

const (
	minDigits = 7
	maxDigits = 15 // E.164
	// minUncued is the fewest digits of a number that only its grouping gives away.
	minUncued = 9
	maxGroups = 8
)

// candidate is a few groups of digits that may be one phone number.
type candidate struct {
	digits [maxDigits + 3]byte // room for an exit code
	count  int
	cuts   uint32 // a bit for each offset in digits at which a later group starts
	groups int
	layout uint32 // the lengths of the groups as hexadecimal digits: 0x334 for 415-555-0132

	first, last int // indexes into Words
	start, end  int
	// These say what stands between the groups.
	bracketed, dashed bool
	wrapped           bool
	misparted         bool // no number is: a second or a late bracket, a space before one or before a dot
	dots, slashes     int
}

// add appends a group of digits, if there is room.
func (c *candidate) add(group string) bool {
	if c.count+len(group) > len(c.digits) {
		return false
	}
	if c.count > 0 {
		c.cuts |= 1 << c.count
	}
	c.count += copy(c.digits[c.count:], group)
	c.groups++
	c.layout = c.layout<<4 | uint32(min(len(group), 0xf))
	return true
}

// extend appends the digits that word starts with, if there is room.
func (c *candidate) extend(in *site.Input, word int) bool {
	start := int(in.Words[word].Start)
	end := in.DigitsEnd(start)
	// A transcript of speech may have each digit by itself.
	if c.groups >= maxGroups && c.count > c.groups || c.count >= minUncued && (in.S[c.end:start] == ". " || in.S[c.end:start] == " / ") || !c.add(in.S[start:end]) {
		return false
	}
	if c.groups == 1 {
		c.first, c.start, c.end = word, start, start
	}
	for pos := c.end; pos < start; pos++ {
		switch in.S[pos] {
		case ')':
			c.bracketed, c.misparted = true, c.misparted || c.bracketed || c.groups > 4 || pos > c.end
		case '-':
			c.dashed = true
		case '\n':
			c.wrapped = true
		case '.':
			c.dots, c.misparted = c.dots+1, c.misparted || pos > c.end
		case '/':
			if !c.wrapped { // a comment's mark
				c.slashes++
			}
		}
	}
	c.last, c.end = word, end
	return true
}

func (c *candidate) onlySpaces() bool { return !c.bracketed && !c.dashed && c.dots+c.slashes == 0 }

// isMarked reports whether a zero or brackets mark the area code.
func (c *candidate) isMarked() bool { return c.digits[0] == '0' || c.bracketed }

// hasOddSeparators reports whether c is parted as no phone number is, but decimals, dates and fractions are.
func (c *candidate) hasOddSeparators() bool {
	if c.bracketed {
		return false
	}
	gaps := c.groups - 1
	if c.groups == 4 && c.layout == 0x1334 {
		gaps-- // 1 415.555.0132
	}
	loneDigit := c.groups > 2 && c.cuts&(c.cuts>>1) != 0 && c.digits[1] != '0'
	return loneDigit || c.dots > 0 && (c.dots < gaps || c.groups == 2) || c.slashes > 1 || c.slashes == 1 && !c.dashed && !c.isMarked()
}

// isOtherNotation reports whether c is written as a date, a decimal or an IP address is.
func (c *candidate) isOtherNotation() bool {
	layout := c.layout
	switch {
	case c.groups == 2:
		return c.dots == 1 && c.digits[0] != '0' || layout == 0x44 && c.isYear(0) && c.isYear(4)
	case c.groups == 4 && c.dots == 3 && layout&0xcccc == 0: // no group is longer than three
		return c.digits[0] != '0'
	case c.groups < 3 || c.bracketed:
		return false
	}
	switch head := layout >> (4 * (c.groups - 3)); head {
	case 0x422, 0x412, 0x421, 0x411:
		return c.isYear(0)
	case 0x224, 0x124, 0x214, 0x114:
		return c.isYear(int(head>>8 + head>>4&0xf))
	}
	return false
}

func (c *candidate) isYear(offset int) bool {
	century := string(c.digits[offset : offset+2])
	return century == "19" || century == "20"
}

// isRound reports whether every group ends in 00, as in a range or a list of amounts.
func (c *candidate) isRound() bool {
	for cuts := c.cuts | 1<<c.count; cuts != 0; cuts &= cuts - 1 {
		if end := bits.TrailingZeros32(cuts); end < 2 || string(c.digits[end-2:end]) != "00" {
			return false
		}
	}
	return true
}

// plusBefore returns the offset of the plus sign of the number at start.
func plusBefore(in *site.Input, start int) (plus int, ok bool) {
	plus = start - 1
	if c := in.Byte(plus); c == '(' || c == ' ' && !scan.IsAlnum(in.Byte(plus-3)) && in.Byte(plus-3) != ')' {
		plus-- // "+(44)", or "+ 44" that is no sum
	}
	return plus, in.Byte(plus) == '+' && !scan.IsDigit(in.Byte(plus-1))
}

// extensionEnd returns the end of the extension that follows a number at pos, or pos.
func extensionEnd(in *site.Input, pos int) int {
	const maxExtension = 6
	at := pos
	for at < pos+2 && strings.IndexByte(" ,;", in.Byte(at)) >= 0 {
		at++
	}
	if c := in.Byte(at) | 0x20; c != 'x' && c != 'e' {
		return pos
	}
	for _, word := range [...]string{"extension", "extn", "ext", "x"} {
		if string(in.Lower[at:at+len(word)]) != word {
			continue
		}
		digits := at + len(word)
		for n := 0; n < 2 && strings.IndexByte(" .:=", in.Byte(digits)) >= 0; n++ {
			digits++
		}
		if end := in.DigitsEnd(digits); end > digits && end-digits <= maxExtension && !scan.IsLetter(in.Byte(end)) {
			return end
		}
	}
	return pos
}
