package address

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// This file finds the addresses that name no known kind of street, by what stands around them.

// bareStreet returns the last word of "1433 Taraval", "Tylova 285" or both at word first, or 0.
func (t text) bareStreet(first int) int {
	i := first
	for i < first+2 && t.isHouseNumber(i) && (t.gap(i+1) == " " || t.gap(i+1) == "-") {
		i++
	}
	if !t.capital(i) && i == first || !t.isNameWord(i) && !t.spells(i, "the") ||
		t.is(i, measure|counted|month) && !t.spells(i, "the") || t.isLabel(i) || i > first && !t.standsAlone(first) {
		return 0
	}
	last, _ := t.nameAfter(i, !t.capital(i))
	if !t.capital(i) && (t.is(i, unit|region) || !t.tail(max(last, t.numberAfter(last))).sure) {
		return 0
	}
	if number := t.numberAfter(last); number > 0 && t.gap(last+1) != ", " && (i > first || !t.isYear(number) || t.tail(number).sure) {
		return number
	}
	if i == first || t.isYear(first) && !t.spells(first-1, "at") && !t.spells(first-1, "is") {
		return 0
	}
	return last
}

var (
	inAnnouncement = scan.SetOf(" :\t\n\r,'-&#|")
	inList         = scan.SetOf(" ,.-/#'")
)

// findAnnounced looks after "my address is" or "lives at", which ends at word cue.
func (t text) findAnnounced(cue int) {
	const mostWords = 8
	if t.is(cue-1, machine) && t.joins(cue) || t.is(cue+1, machine) && t.joins(cue+1) {
		return
	}
	limit := len(t.S)
	if next, ok := t.CueAfter(announcement, t.end(cue), mostWords*len("address")); ok {
		limit = next // it takes over
	}
	for i := cue + 1; i <= cue+mostWords && t.has(i); i++ {
		gap := t.gap(i)
		isReply := i == cue+1 && strings.HasPrefix(gap, "?") && strings.Contains(gap, "\n") && t.digits(i) > 0
		if !inAnnouncement.HasAll(gap) && !isReply || t.start(i) >= limit {
			return
		}
		led := i == cue+1 && (t.is(cue, ordinary|particle) || t.digits(i) > 0) || t.is(i-1, preposition|link) || strings.Contains(gap, ":") || gap == " - "
		if !led {
			if t.is(cue, ordinary) {
				return
			}
			continue
		}
		// Things are also moved and shipped to lists of places.
		if (!t.spells(cue, "to") || t.hasDigit(i) || t.digits(i+1) > 0) && t.findListed(i) {
			return
		}
		if last := t.bareStreet(i); last > 0 {
			// People also move to Windows 11 and live on Channel 4.
			if t.digits(i) > 0 || !t.spells(cue, "to") && last-i <= 3 || t.tail(last).sure {
				t.add(announcedRule, i, last)
			}
			return
		}
		if t.is(cue-1, dwells) || t.spells(cue, "address") {
			t.findUnnumbered(i)
		}
		if t.is(cue, ordinary) {
			return
		}
	}
}

// findListed reads an announced address of any form from its first word, if it has
// several parts and ends in a postcode: "B-204, Shanti Apartments, Andheri West, Mumbai 400058".
func (t text) findListed(first int) bool {
	const fewestCommas = 2
	commas := 0
	for i := first; i < first+maxTailWords && t.has(i) && (!t.isLabel(i) || t.digits(i) > 0 && t.gap(i+1) == "/"); i++ {
		if t.is(i, ordinary) && !t.capital(i) && !t.is(i, particle) || i > first && !t.goesOnList(i) {
			return false
		}
		if i > first && strings.Contains(t.gap(i), ",") {
			commas++
		}
		if end := t.postcodeEnd(i, true); commas >= fewestCommas && end > 0 && t.digits(i-1) == 0 && (t.digits(i) > 4 || !t.isNumber(i)) {
			t.add(announcedRule, first, end)
			return true
		}
	}
	return false
}

// goesOnList reports whether the gap before word i may stand within an address that is known to be one.
func (t text) goesOnList(i int) bool {
	gap := t.gap(i)
	return inList.HasAll(gap) && (gap != ". " || t.Words[i-1].Len() <= len("Mah") || t.is(i-1, short))
}

// findUnnumbered reads the street in "I live on Maple Street" from its first word.
func (t text) findUnnumbered(first int) {
	for i := first; i < first+maxNameWords && (t.isNameWord(i) || t.isOrdinal(i)) && t.joins(i+1); i++ {
		if t.is(i+1, sureType) || t.is(i+1, likelyType) && t.capital(i+1) {
			t.add(announcedRule, first, i+1)
			return
		}
	}
}

// findCalle reads "C/ Mayor, 5".
func (t text) findCalle(c int) {
	if gap := t.gap(c + 1); gap != "/" && gap != "/ " || t.Byte(t.start(c)-1) > ' ' || !t.has(c+1) || t.Words[c+1].Len() < 2 ||
		t.hasDigit(c+1) {
		return
	}
	last, capitals := t.nameAfter(c+1, false)
	if number := t.numberAfter(last); number > 0 && (capitals || t.capital(c+1) && !t.IsUpper(t.end(c+1)-1)) {
		t.add(streetRule, c, number)
	}
}

// streetBefore returns the first word of the bare street that ends at word last, or -1.
func (t text) streetBefore(last int) int {
	found := -1
	for first := last - 1; first >= max(0, last-maxNameWords) && (t.joins(first+1) || t.gap(first+1) == ". ") &&
		(!t.is(first-1, unit) || t.digits(first) == 0); first-- {
		if t.bareStreet(first) == last && (found < 0 || t.digits(first) > 0 ||
			t.digits(found) == 0 && t.gap(first) == " " && t.digits(first-1) > 0) {
			found = first
		}
	}
	return found
}

// findBeforeUnit reads "Tylova 285, Apt. 5" from the unit, and takes "Apt. 4B" by itself.
func (t text) findBeforeUnit(i int) {
	if !t.joinsUnit(i+1) || t.digits(i+1) == 0 || !t.isUnitID(i+1) || t.isQuantity(i+1) || t.isTaken(i-1) && t.isTaken(i+1) {
		return
	}
	if t.unitEnd(i) > 0 {
		if first := t.streetBefore(i - 1); first >= 0 && (t.digits(first) > 0 || t.digits(i-1) > 0) &&
			(!t.spells(i, "suite") || !t.isYear(i+1)) {
			t.add(streetRule, first, i-1)
			return
		}
	}
	if t.spells(i, "apt") && (t.capital(i) && !t.IsUpper(t.end(i)-1) || t.gap(i+1) != " " && t.gap(i+1) != "-" || !t.isNumber(i+1)) {
		t.add(announcedRule, i, t.unitIDEnd(i+1))
	}
}

// findBeforePostcode reads "12 Kingsway, London WC2B 6LH" and "Mill Lane, Reno, NV 89501" back from word
// code, where the postcode or the state before it starts.
func (t text) findBeforePostcode(code int) {
	const mostWords = 10
	first, last := -1, -1
	for i := code - 1; i >= max(0, code-mostWords) && t.separator(i+1) != none; i-- {
		if t.isHouseNumber(i) && t.standsAlone(i) && i < last {
			first = i
			break
		}
		if t.separator(i+1) >= comma && i < code-1 {
			if first >= 0 {
				break
			}
			last = i
		}
		if !t.capital(i) || !t.isNameWord(i) {
			break
		}
		if i < last && t.is(last, englishType) {
			first = i
		}
	}
	if first >= 0 {
		t.add(streetRule, first, last)
	}
}

// findBeforeTown reads "Am Markt 5, 23966 Wismar" from the house number.
func (t text) findBeforeTown(number int) {
	code := number + 1
	if end := t.unitEnd(code); end > 0 {
		code = end + 1
	}
	end := t.postcodeEnd(code, false)
	if end == 0 || end == code && t.isYear(code) || t.separator(code) < comma || t.gap(end+1) != " " || !t.isHouseNumber(number) ||
		t.digits(number) > 4 {
		return
	}
	isName := func(i int) bool { return t.capital(i) && t.isNameWord(i) && !t.is(i, counted) }
	if !isName(end+1) || t.IsUpper(t.end(end+1)-1) || t.is(end+1, measure) || !isName(number-1) || t.is(number-1, measure|month) {
		return
	}
	first := number - 1
	for i := first - 1; i > number-maxNameWords && t.joins(i+1) && (isName(i) || t.is(i, particle) && !t.spells(i, "an")); i-- {
		if t.capital(i) {
			first = i
		}
	}
	t.add(streetRule, first, number)
}

// findBox reads "PO Box 12", whose words before the number are those from first to last.
func (t text) findBox(first, last int) {
	if t.joinsUnit(last+1) && t.digits(last+1) > 0 {
		t.add(boxRule, first, last+1)
	}
}

// findMilitary reads "PSC 12, Box 34, APO AE 09012" and "USS Cole, FPO AA 34091" from the post office.
func (t text) findMilitary(office int) {
	const mostWords = 5
	if !t.is(office+1, stateCode) || t.lower(office + 1)[0] != 'a' || t.postcodeEnd(office+2, true) == 0 {
		return
	}
	first := office
	for i := office - 1; i >= max(0, office-mostWords) && t.separator(i+1) != none; i-- {
		if t.is(i, forces) {
			first = i
		}
	}
	t.Add(boxRule, t.start(first), t.end(t.postcodeEnd(office+2, true)))
}

// findCorner reads "the corner of 5th Avenue and Main Street", which starts at the word corner.
func (t text) findCorner(corner int) {
	const mostWords = 7
	side := func(first int) (last int, street bool) {
		for last = first - 1; last < first+mostWords &&
			(t.joins(last+1) || t.gap(last+1) == ". " && t.spells(last+1, "and") || t.gap(last+1) == "/ "); last++ {
			if next := last + 1; !t.capital(next) && t.digits(next) == 0 &&
				!t.is(next, particle|englishType|leadingType|trailingType|short) && t.numberAfter(next) == 0 ||
				t.is(next, ordinary) && !t.is(next, particle) {
				break
			}
			street = street || t.is(last+1, sureType|likelyType|sureLeading) || t.digits(last+1) > 0
		}
		return last, street
	}
	one, isStreet := side(corner + 2)
	if one < corner+2 || !t.spells(one+1, "and") {
		return
	}
	if other, isOther := side(one + 2); other > one+1 && (isStreet || isOther) {
		if t.spells(corner-1, "the") {
			corner--
		}
		t.Add(announcedRule, t.start(corner), t.end(other))
	}
}
