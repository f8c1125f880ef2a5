package address

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// maxTailWords is the most words of unit, town, region, postcode and country after a street.
const maxTailWords = 20

// head returns where the address starts whose street starts at word first: "Flat 2, 10-12 High Street".
func (t text) head(first int) int {
	if t.is(first-1, unit) && t.joinsUnit(first) && t.gap(first+1) == ", " && t.isHouseNumber(first) {
		return t.start(first - 1)
	}
	if t.digits(first) > 0 && t.Words[max(0, first-1)].Len() == 1 && t.is(first-1, direction) &&
		t.gap(first) == " " && t.gap(first-1) == " " && t.isHouseNumber(first-2) {
		return t.start(first - 2) // a grid: 4500 W 3500 S
	}
	for n := 0; n < 2 && t.isHouseNumber(first-1) && t.standsAlone(first-1); n++ {
		gap := t.gap(first)
		if gap != " " && gap != "-" && gap != "/" && gap != " - " && (gap != ", " || !t.is(first-2, unit|preposition)) ||
			t.gap(first-1) == "-" && gap == " " {
			break
		}
		first--
		if t.is(first-1, unit) && t.joinsUnit(first) {
			first--
		}
	}
	return t.start(first)
}

// tail is what follows a street.
type tail struct {
	end int
	// sure says that it has a unit or a postcode, which prose does not.
	sure bool
}

// separator is the kind of gap between two parts of an address.
type separator uint8

const (
	none separator = iota
	space
	comma
	line
)

var (
	separating = scan.SetOf(" ,\t\r\n>()")
	beforeUnit = scan.SetOf(" ,.#")
	inUnit     = scan.SetOf(" .#-")
	labelEnds  = scan.SetOf(":=@_/(")
)

func (t text) separator(i int) separator {
	gap := t.gap(i)
	switch {
	case gap == ", ":
		return comma
	case t.joins(i):
		return space
	}
	if strings.HasPrefix(gap, ".") && (t.is(i-1, short) ||
		t.Words[i-1].Len() <= 3 && (gap != ". " || t.digits(i-1) > 0 && t.is(i, unit|floor))) {
		gap = gap[1:]
	}
	switch {
	case gap == "" || !separating.HasAll(gap) && gap != " - " || strings.Count(gap, "\n") > 1:
		return none
	case strings.Contains(gap, "\n"):
		return line
	case strings.Contains(gap, "(") && !t.capital(i):
		return none
	}
	return comma
}

// tail reads on from the last word of a street. Words that may as well be the
// rest of the sentence count only once a postcode or a region follows them.
func (t text) tail(last int) tail {
	const mostUnits, mostPending = 3, 5
	street := last
	last = t.streetEnd(last)
	result := tail{end: t.end(last)}
	var pending, commas, lines int // since the last word taken
	var units int
	var coded, placed bool
	limit := min(street+maxTailWords, len(t.Words)-1)
	if next, ok := t.CueAfter(announcement, result.end, maxTailWords*len("word ")); ok {
		limit = min(limit, t.WordAt(next)-1)
	}
	for i := last + 1; i <= limit; i++ {
		if pending == 0 && units < mostUnits {
			if end := t.unitEnd(i); end > 0 {
				i, result, units = end, tail{t.end(end), true}, units+1
				continue
			}
		}
		sep := t.separator(i)
		switch sep {
		case none:
			return t.closed(result)
		case comma:
			commas++
		case line:
			lines++
		}
		afterPlace, taken := placed || pending > 0, true
		switch end := t.postcodeEnd(i, afterPlace); {
		case end > 0 && !coded:
			i, coded, result.sure = end, true, true
		case t.isLabel(i):
			return t.closed(result)
		case afterPlace && t.isState(i, sep, coded):
		case t.leadsOn(i, sep, afterPlace):
			taken = false
		case !t.isNameWord(i) || units == mostUnits && t.is(i, unit):
			return t.closed(result)
		case t.is(i, region):
		case t.capital(i):
			taken = lines == 0 && (pending == 0 || pending <= 2 && t.is(i-1, particle))
		default:
			// Who writes the street in lower case writes the town so too.
			taken = lines == 0 && pending < 2 && (commas > 0 || coded) && !t.capital(street) && !t.capital(street-1) && t.endsClause(i)
		}
		if taken {
			result.end, placed, pending, commas, lines = t.end(i), true, 0, 0, 0
		} else if pending++; pending > mostPending || lines > 3 {
			break
		}
	}
	return t.closed(result)
}

// isState is true of the CA in "Fresno, CA", and of any two letters before a postcode.
func (t text) isState(i int, sep separator, coded bool) bool {
	c, inCapitals := t.class(i), t.IsUpper(t.end(i)-1)
	if c&stateCode != 0 && inCapitals && (c&ordinary == 0 || sep != space) {
		return true
	}
	return (c&stateCode != 0 || inCapitals && t.Words[i].Len() == 2) && !coded && t.postcodeEnd(i+1, true) > 0 && (inCapitals || !t.isYear(i+1))
}

// leadsOn reports whether word i belongs to an address only if more of it follows: "upon", "The", a district's number.
func (t text) leadsOn(i int, sep separator, afterPlace bool) bool {
	switch {
	case t.spells(i, "in"): // in 60313 Frankfurt
		return !afterPlace && t.digits(i+1) >= 4 && !t.isYear(i+1) && t.capital(i+2)
	case t.is(i, particle):
		return sep == space && afterPlace && t.joins(i+1) && (t.capital(i+1) || t.is(i+1, region|particle))
	case t.spells(i, "the"):
		return sep == comma && t.capital(i) && t.capital(i+1)
	}
	return t.isNumber(i) && t.digits(i) <= 2 && sep >= comma && afterPlace
}

// closed takes in the bracket that closes one opened in the tail's last words.
func (t text) closed(result tail) tail {
	if t.Byte(result.end) == ')' && strings.HasSuffix(t.gap(t.WordAt(result.end-1)), "(") {
		result.end++
	}
	return result
}

// streetEnd takes in what clings to a street: a direction, a letter, the end of a range of numbers.
func (t text) streetEnd(last int) int {
	for stop := last + 2; last < stop && t.digits(last) > 0 && (t.gap(last+1) == "-" || t.gap(last+1) == "/") && t.isHouseNumber(last+1); {
		last++
	}
	if t.joins(last+1) && t.is(last+1, direction) && t.gap(last+1) != "'" &&
		(t.capital(last+1) || !t.capital(last) || t.endsClause(last+1)) && !t.spells(last+2, "of") {
		last++
	}
	// County Road 12
	if next := last + 1; t.is(last, englishType) && t.gap(next) == " " && t.isNumber(next) && t.digits(next) <= 3 &&
		t.endsClause(next) && !t.isQuantity(next) {
		return next
	}
	// 1806 Soscol Avenue B, 884 Portola Road A1
	if next := last + 1; t.gap(next) == " " && t.isUnitID(next) && t.digits(next) == 0 && t.postcodeEnd(next, true) == 0 {
		end := t.unitIDEnd(next)
		if !t.is(next, ordinary) && t.Byte(t.end(end)) != '\'' || end > next || t.endsClause(next) && !t.spells(next, "i") {
			return end
		}
	}
	return last
}

func (t text) endsClause(i int) bool {
	return !t.joins(i+1) || t.spells(i+1, "and") || t.spells(i+1, "please")
}

// isLabel reports whether word i starts the next field, an email address or a URL.
func (t text) isLabel(i int) bool {
	next := t.Byte(t.end(i))
	return labelEnds.Has(next) || next == '.' && t.IsWord(t.end(i)+1) && t.Words[i].Len() > 1 && !t.capital(i+1) ||
		t.gap(i+1) == " " && t.Byte(t.end(i+1)) == ':' && t.separator(i) != space
}

// unitEnd returns the last word of the unit that starts at word i, or 0: "Apt. 4B", "# 12", "2nd floor".
func (t text) unitEnd(i int) int {
	if gap := t.gap(i); gap != " " && beforeUnit.HasAll(gap) && strings.Contains(gap, "#") && t.isUnitID(i) {
		return t.unitIDEnd(i)
	}
	if t.separator(i) == none {
		return 0
	}
	switch {
	case t.is(i, unit) && t.joinsUnit(i+1) && t.isUnitID(i+1) && (!t.is(i+1, ordinary) || t.capital(i+1) || t.endsClause(i+1)):
		return t.unitIDEnd(i + 1)
	case t.digits(i) > 0 && t.digits(i) <= 3 && (t.isOrdinal(i) || t.gap(i+1) == ". ") && t.is(i+1, floor):
		return i + 1
	case t.isOrdinal(i) && t.S[t.end(i)-1] >= 0x80: // 3º B
		return t.streetEnd(i)
	}
	if !scan.IsDigit(t.S[t.end(i)-1]) || t.digits(i) > 0 {
		return 0
	}
	stem := strings.TrimRight(t.Word(i), "0123456789")
	if len(stem) < t.Words[i].Len() && lexicon[string(t.lower(i)[:len(stem)])]&unit != 0 {
		return i // apt2
	}
	return 0
}

func (t text) joinsUnit(i int) bool {
	gap := t.gap(i)
	return len(gap) <= 3 && inUnit.HasAll(gap)
}

func (t text) isUnitID(i int) bool {
	const longest = 5
	return t.has(i) && t.Words[i].Len() <= longest && (t.hasDigit(i) || t.Words[i].Len() == 1)
}

func (t text) unitIDEnd(i int) int {
	if t.gap(i+1) == "-" && t.isUnitID(i+1) || t.gap(i+1) == " " && t.Words[i].Len() == 1 && t.digits(i) == 0 && t.isNumber(i+1) &&
		t.digits(i+1) <= 2 && t.endsClause(i+1) {
		return i + 1
	}
	return i
}

// postcodeEnd returns the last word of the postcode that starts at word i, or 0.
// Short ones are told from other numbers by a place before them or a capital after.
func (t text) postcodeEnd(i int, afterPlace bool) int {
	if !t.has(i) {
		return 0
	}
	if t.Words[i].Len() <= 2 && t.capital(i) && t.gap(i+1) == "-" && t.digits(i+1) >= 4 && t.isNumber(i+1) && t.gap(i+2) == " " && t.capital(i+2) {
		return i + 1 // CH-8001 Zürich
	}
	if !t.isNumber(i) {
		return t.letteredPostcodeEnd(i)
	}
	n, gap, more := t.digits(i), t.gap(i+1), 0
	if t.isNumber(i + 1) {
		more = t.digits(i + 1)
	}
	switch {
	case gap == "-" && (n == 5 && more >= 3 && more <= 4 || n == 4 && more == 3 || n == 2 && more == 3) && t.gap(i+2) != "-",
		gap == " " && n == 3 && more == 2 && t.digits(i+2) == 0:
		return i + 1
	case n == 6 && afterPlace && t.gap(i) == "-" && t.capital(i-1) && gap != "-": // Pune-411045
		return i
	case gap == "-" && more > 0, t.isQuantity(i), !t.standsAlone(i):
		return 0
	case n == 4 && gap == " " && t.Words[i+1].Len() == 2 && t.IsUpper(t.end(i+1)-1):
		return i + 1 // Dutch
	case n == 5, n == 6 && afterPlace, n == 4 && (afterPlace && !t.isYear(i) || t.is(i-1, region|stateCode) ||
		gap == " " && (t.capital(i+1) || !t.capital(i-1) && t.endsClause(i+1)) && t.isNameWord(i+1)):
		return i
	}
	return 0
}

// letteredPostcodeEnd reads the British SW1A 1AA, the Canadian M9W 5E7 and the Dutch 1012AB.
func (t text) letteredPostcodeEnd(i int) int {
	const longest = 7
	word := t.Word(i)
	if len(word) < 2 || len(word) > longest {
		return 0
	}
	inward := func(s string) bool { return len(s) == 3 && scan.IsDigit(s[0]) && scan.IsLetter(s[1]) }
	outward := func(s string) bool {
		return len(s) >= 2 && len(s) <= 4 && scan.IsLetter(s[0]) && (scan.IsDigit(s[1]) || len(s) > 2 && scan.IsDigit(s[2]))
	}
	switch {
	case outward(word) && t.gap(i+1) == " " && inward(t.Word(i+1)):
		return i + 1
	case len(word) >= 5 && outward(word[:len(word)-3]) && inward(word[len(word)-3:]), len(word) == 6 && t.digits(i) == 4:
		return i
	}
	return 0
}
