// Package address finds postal addresses: a street with a house number, and
// the unit, town and postcode that follow it.
package address

import (
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// Entity is STREET_ADDRESS.
var Entity = site.NewEntity("STREET_ADDRESS", "Postal addresses, with their unit, town and postcode", site.Caseless)

// reach is the words of the longest street and of what may follow it.
const reach = 2*maxNameWords + maxTailWords

var (
	streetRule    = site.NewRule(Entity, "street-and-number", 0.8, reach)
	announcedRule = site.NewRule(Entity, "address-with-cue", 0.7, reach)
	boxRule       = site.NewRule(Entity, "post-box", 0.8, reach)
)

// AtMention looks for an address around a kind of street, or after words that announce one.
func AtMention(in *site.Input, mention *hint.Mention) {
	cues := mention.Cues
	// Street types are everyday words too, but the forms of address read from them have a number nearby.
	const farthestNumber = 96
	if !cues.Overlaps(allCues) || !cues.Has(corner) && !cues.Has(announcement) && !in.HasDigit(mention.Start-farthestNumber, mention.End+farthestNumber) {
		return
	}
	t := text{in}
	switch {
	case cues.Has(streetType):
		t.findStreet(in.WordAt(mention.Start))
	case cues.Has(calle) && in.Byte(mention.End) == '/':
		t.findCalle(in.WordAt(mention.Start))
	case cues.Has(announcement):
		t.findAnnounced(in.WordAt(mention.End - 1))
	case cues.Has(dwelling):
		t.findBeforeUnit(in.WordAt(mention.Start))
	case cues.Has(postBox):
		t.findBox(in.WordAt(mention.Start), in.WordAt(mention.End-1))
	case cues.Has(military):
		t.findMilitary(in.WordAt(mention.Start))
	case cues.Has(corner):
		t.findCorner(in.WordAt(mention.Start))
	}
}

var allCues = hint.CuesOf(streetType, calle, announcement, dwelling, postBox, military, corner)

// MayHaveNumberAt reports whether the word at start stands apart from one before it.
func MayHaveNumberAt(in *site.Input, word, start int) bool {
	return word > 0 && (in.Lower[start-1] == ' ' || in.Any.Wide != 0)
}

// AtNumber looks for an address whose house number or postcode starts at word: a number, or a code such as 12a.
// MayHaveNumberAt must be true of it.
func AtNumber(in *site.Input, word int) {
	t := text{in}
	if in.Any.Wide != 0 && t.findEastAsian(word) {
		return
	}
	// These tests seldom pass, unlike those of a word's length, which would be mispredicted.
	before, this := in.Words[word-1], in.Words[word]
	switch {
	case this.Start-before.End > 2 || in.S[this.Start-1] != ' ':
	case before.End >= shortestCompound && mayEndCompound(in.Lower[:before.End]) && before.Len() >= shortestCompound && t.isCompound(word-1):
		t.findNumberLast(word-1, word-1)
	case in.S[before.End] == '.' && t.spells(word-1, "u") && !t.capital(word-1) && t.capital(word-2): // Hungarian
		t.findNumberLast(word-2, word-1)
	case in.HasUpper(int(before.Start), int(this.End)):
		t.findAtPostcode(word)
	}
}

// findAtPostcode looks for an address before a word that is a postcode or ends one, or is a house number before one.
func (t text) findAtPostcode(word int) {
	switch before, size := t.Words[word-1], t.Words[word].Len(); {
	case before.Len() == 2 && size == len("94116"):
		if t.IsUpper(int(before.End)-1) && t.is(word-1, stateCode) && t.isNumber(word) {
			t.findBeforePostcode(word - 1)
		}
	case size == len("2560") && australianStates.Has(t.Input, word-1):
		if t.IsUpper(int(before.End)-1) && t.isNumber(word) {
			t.findBeforePostcode(word - 1)
		}
	case size >= len("E19DB") && t.capital(word) && t.letteredPostcodeEnd(word) == word:
		t.findBeforePostcode(word)
	case size == len("6LH") && t.IsUpper(t.end(word)-1):
		if t.letteredPostcodeEnd(word-1) == word {
			t.findBeforePostcode(word - 1)
		}
	case beforeTown.Has(t.Byte(t.end(word))) && t.capital(word-1) && t.digits(word+1) > 0:
		t.findBeforeTown(word)
	}
}

var (
	beforeTown       = scan.SetOf(",\r\n")
	australianStates = site.NewWords("nsw vic qld wa sa tas act nt")
)

// text reads an input word by word. Its methods take any index, and say no past either end.
type text struct{ *site.Input }

func (t text) has(i int) bool     { return uint(i) < uint(len(t.Words)) }
func (t text) start(i int) int    { return int(t.Words[i].Start) }
func (t text) end(i int) int      { return int(t.Words[i].End) }
func (t text) lower(i int) []byte { return t.Lower[t.start(i):t.end(i)] }

var classes = scan.NewWordMap(lexicon)

func (t text) class(i int) class { return classes.At(&t.Text, i) }

func (t text) is(i int, among class) bool     { return t.class(i)&among != 0 }
func (t text) spells(i int, word string) bool { return t.has(i) && string(t.lower(i)) == word }
func (t text) capital(i int) bool             { return t.has(i) && t.IsUpper(t.start(i)) }

// gap returns what stands before word i, or a mark that joins nothing.
func (t text) gap(i int) string {
	const longest = 12
	if i <= 0 || i >= len(t.Words) || t.start(i)-t.end(i-1) > longest {
		return "|"
	}
	return t.Gap(i)
}

// digits returns how many digits word i starts with.
func (t text) digits(i int) int {
	if !t.has(i) || !scan.IsDigit(t.S[t.start(i)]) {
		return 0
	}
	return min(t.DigitsEnd(t.start(i)), t.end(i)) - t.start(i)
}

func (t text) isNumber(i int) bool { return t.has(i) && t.digits(i) == t.Words[i].Len() }

func (t text) isOrdinal(i int) bool {
	if n := t.digits(i); n > 0 && n <= 3 {
		switch string(t.lower(i)[n:]) {
		case "st", "nd", "rd", "th", "e", "er", "ème", "º", "ª", "o":
			return true
		}
	}
	return false
}

// isHouseNumber is true of 12, 221B and 28bis.
func (t text) isHouseNumber(i int) bool {
	const mostDigits = 6
	n := t.digits(i)
	if n == 0 || n > mostDigits {
		return false
	}
	suffix := t.lower(i)[n:]
	return len(suffix) == 0 || len(suffix) == 1 && suffix[0] <= 'j' || string(suffix) == "bis" || string(suffix) == "ter"
}

func (t text) isYear(i int) bool {
	return t.isNumber(i) && t.digits(i) == 4 && t.Word(i) >= "1700" && t.Word(i) < "2100"
}

// joins reports whether word i goes on the name that the word before it is in.
func (t text) joins(i int) bool {
	switch t.gap(i) {
	case " ", "  ", "-", "'", "’", "' ":
		return true
	case "/ ":
		return t.spells(i-1, "c")
	case ". ", ".":
		return t.Words[i-1].Len() == 1 || t.is(i-1, short)
	}
	return false
}

// isNameWord reports whether word i can be in the name of a street or a town.
func (t text) isNameWord(i int) bool {
	const longest = 32
	if !t.has(i) || t.Words[i].Len() > longest || t.IsWide(t.start(i)) || t.hasDigit(i) {
		return false
	}
	return !t.is(i, ordinary)
}

// hasDigit reports whether word i has a digit.
func (t text) hasDigit(i int) bool { return t.HasDigit(t.start(i), t.end(i)) }

// isTaken reports whether word i is in the address that was found last.
func (t text) isTaken(i int) bool {
	n := len(t.Matches)
	return n > 0 && t.has(i) && t.Matches[n-1].Rule.Entity == Entity && t.Matches[n-1].Start <= t.start(i) && t.end(i) <= t.Matches[n-1].End
}

// add reports the address whose street is the words from first to last, with what belongs to it on either side.
func (t text) add(rule *site.Rule, first, last int) {
	t.Add(rule, t.head(first), t.tail(last).end)
}
