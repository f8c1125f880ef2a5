package address

import (
	"bytes"
	"strings"
)

// maxNameWords is the most words in a street's name.
const maxNameWords = 6

// enough is the evidence at which a number and a name are taken for a street.
// A sure kind of street is enough; "3 Mile Run" needs capitals and more.
const enough = 3

// findStreet looks around word kind, which names a kind of street.
func (t text) findStreet(kind int) {
	c := t.class(kind)
	numbered := t.HasDigit(t.start(max(0, kind-maxNameWords-1)), t.start(kind))
	if !numbered && !t.HasDigit(t.end(kind), t.end(min(kind+maxNameWords+2, len(t.Words)-1))) {
		return
	}
	if c&englishType != 0 && numbered && t.findNumberFirst(kind, c) || c&leadingType != 0 && t.findLeading(kind, c) {
		return
	}
	if c&trailingType != 0 && t.joins(kind) && t.isNameWord(kind-1) && (t.capital(kind-1) || c&sureTrailing != 0) {
		first := kind - 1
		for first > kind-maxNameWords && t.gap(first) == "-" && t.isNameWord(first-1) {
			first--
		}
		t.findNumberLast(first, kind)
	}
}

// findNumberFirst reads "221B Baker Street" back from its last word.
func (t text) findNumberFirst(kind int, c class) bool {
	number, capitals := kind-1, t.capital(kind)
	for ; !t.isHouseNumber(number) || t.gap(number+1) != " " && t.gap(number+1) != ", " || t.isNumberedStreet(number, kind); number-- {
		if number < kind-maxNameWords || !t.joins(number+1) || !t.fitsName(number, kind) {
			return false
		}
		capitals = capitals && (t.capital(number) || t.digits(number) > 0 || t.is(number, particle) || t.spells(number, "s"))
	}
	named := number+1 < kind
	if c&sureType == 0 && t.is(kind-1, gadget) {
		return false
	}
	if !named && !t.spells(kind, "broadway") || !t.standsAlone(number) ||
		t.is(number+1, measure) && named && (!capitals || c&sureType == 0) {
		return false
	}
	if c&short != 0 && t.Words[kind].Len() == 2 && t.capital(kind+1) && t.joins(kind+1) && !capitals {
		return false // 3 doctors, Dr. Lee
	}
	evidence := 1
	switch {
	case c&sureType != 0:
		evidence = 3
	case c&likelyType != 0:
		evidence = 2
	}
	switch {
	case capitals, t.capital(kind) && kind-number <= 2:
		evidence++
	case t.capital(number+1) && t.capital(kind-1):
	case named && bytes.HasSuffix(t.lower(number+1), []byte("s")) && c&sureType == 0, kind-number > 3 && c&sureType == 0, kind-number > 4:
		evidence-- // 2 trucks drive
	}
	if t.gap(number+1) == ", " {
		evidence--
	}
	tail := t.tail(kind)
	// "the 2008 Wall Street crash" goes on to what it speaks of.
	goesOn := t.joins(kind+1) && t.isNameWord(kind+1) && !t.is(kind+1, direction|region|englishType)
	if introduction := t.introduction(number); introduction > 0 || goesOn || !capitals && c&sureType == 0 {
		evidence += introduction
	}
	if t.isYear(number) && t.gap(number) == " " && t.introduction(number) <= 0 && !tail.sure && (!capitals || goesOn) {
		return false // a 1969 album Abbey Road
	}
	if t.is(kind+1, direction) && t.joins(kind+1) && t.capital(kind+1) {
		evidence++
	}
	if tail.sure {
		evidence += 2
	} else if goesOn && t.Words[kind+1].Len() > 2 && (t.capital(kind+1) || !capitals && c&sureType == 0) {
		evidence-- // 10 Wall Street Firms, 8 big square pieces
	}
	if evidence < enough {
		return false
	}
	t.Add(streetRule, t.head(number), tail.end)
	return true
}

// isNumberedStreet is true of the 42 in "15 W 42 St".
func (t text) isNumberedStreet(i, kind int) bool {
	return i == kind-1 && t.isNumber(i) && t.digits(i) <= 3 && t.is(kind, sureType) && (t.is(i-1, direction) || t.isHouseNumber(i-1))
}

// fitsName reports whether word i can be in the name of the street whose kind is the word kind.
func (t text) fitsName(i, kind int) bool {
	return t.isNameWord(i) || t.isOrdinal(i) || t.isNumberedStreet(i, kind) ||
		t.capital(i) && t.capital(kind) && (t.Words[i].Len() == 1 || t.spells(i, "the") || t.spells(i, "will")) ||
		t.capital(i) && t.spells(i, "a") && t.is(kind, sureType) ||
		t.spells(i, "of") && t.capital(i-1) && t.capital(i+1) && t.is(kind, sureType)
}

// standsAlone reports whether the number is no part of a price, a time, a decimal or a code.
func (t text) standsAlone(number int) bool {
	switch t.Byte(t.start(number) - 1) {
	case '$', '_', '%', '+', '*', '^':
		return false
	case '.', ':', ',':
		isCell := t.gap(number) == "," && t.digits(number) > len("000")
		return t.digits(number-1) == 0 || t.end(number-1) != t.start(number)-1 || isCell
	case '-':
		return t.isHouseNumber(number-1) || t.gap(number) != "-" || t.Words[number-1].Len() == 1
	}
	return !strings.HasSuffix(t.S[:t.start(number)], "€") && !strings.HasSuffix(t.S[:t.start(number)], "£")
}

// introduction weighs the words before a house number.
func (t text) introduction(number int) int {
	const farthestCue = 32
	if _, ok := t.CueBefore(announcement, t.start(number), farthestCue); ok && !t.is(number-1, counted) {
		return 2
	}
	spaced := t.gap(number) == " "
	switch {
	case spaced && t.is(number-1, preposition) && (!t.isYear(number) || t.spells(number-1, "at")):
		return 1
	case spaced && t.isYear(number) && (t.is(number-1, counted) || t.spells(number-1, "in")):
		return -2
	case spaced && t.is(number-1, counted) && !t.spells(number-1, "of"), t.isYear(number) && t.gap(number+1) == ", ":
		return -1
	}
	return 0
}

// findLeading reads "19 rue de la Paix" and "Calle Mayor, 5" from the kind of street.
func (t text) findLeading(kind int, c class) bool {
	if t.gap(kind+1) == "-" || t.spells(kind, "square") && t.is(kind+1, measure) {
		return false
	}
	first := kind
	for first > kind-3 && t.joins(first) && (t.is(first-1, direction) || t.spells(first-1, "el") || t.spells(first-1, "bis") ||
		t.spells(first-1, "ter")) {
		first--
	}
	numbered := t.isHouseNumber(first-1) && (t.gap(first) == " " || t.gap(first) == ", ") && t.standsAlone(first-1)
	last, capitals := t.nameAfter(kind, c&sureLeading != 0 && !t.capital(kind) ||
		(numbered || c&sureLeading != 0) && t.is(kind+1, particle))
	number := t.numberAfter(last)
	if last == kind {
		// Highway 1, Calle 45: the number is the name.
		if numbered && number > 0 && t.capital(kind) {
			t.add(streetRule, first-1, number)
			return true
		}
		if c&sureLeading == 0 || number == 0 || !t.capital(kind) {
			return false
		}
		if last, _ = t.nameAfter(number, false); t.numberAfter(last) == 0 {
			return false
		}
		number = t.numberAfter(last) // Rua 25 de Março, 100
	}
	evidence := 1
	if c&sureLeading != 0 {
		evidence = 2
	}
	if capitals && (t.capital(kind) || numbered && !t.spells(kind, "via") || c&sureLeading != 0) {
		evidence += 2
	} else if t.is(kind+1, particle) && !t.is(kind+1, ordinary) || c&sureLeading != 0 && last-kind <= 2 {
		evidence++
	}
	switch {
	case numbered:
		first--
		evidence += min(0, t.introduction(first))
	case number == 0, c&sureLeading == 0 && t.is(kind, englishType) && !t.is(kind+1, particle) && !t.is(kind, short) &&
		!t.tail(number).sure:
		return false
	case t.isYear(number) && !t.tail(number).sure && c&sureLeading == 0:
		return false
	default:
		first = kind
	}
	if number > 0 && (!numbered || t.gap(number) == " ") {
		last = number
	}
	if evidence < enough && evidence+t.introduction(first) < enough+1 && !t.tail(last).sure {
		return false
	}
	t.add(streetRule, first, last)
	return true
}

// nameAfter returns the last word of the name after word i, or i, and whether it is capitalised.
func (t text) nameAfter(i int, anyCase bool) (last int, capitals bool) {
	last = i
	for next := i + 1; next <= i+maxNameWords && t.joins(next); next++ {
		switch {
		case t.is(next, numberMark) && t.digits(next+1) > 0, t.is(next, unit) && last > i:
			return last, capitals
		case t.is(next, particle) && (!t.capital(next) || t.digits(next+1) == 0 || last == i) && (!t.capital(next) || t.joins(next+1)):
		case t.isNumber(next) && next > i+1 && last == i && t.isNameWord(next+1): // rue du 8 Mai
		case !t.isNameWord(next), t.Byte(t.end(next)) == '=' || t.Byte(t.end(next)) == ':' && t.IsWord(t.end(next)+1):
			return last, capitals
		case t.capital(next):
			last, capitals = next, true
		case anyCase && !capitals && (last == i || t.numberAfter(next) > 0 || t.capital(next+1) || t.gap(next+1) != " "):
			last = next
		default:
			return last, capitals
		}
	}
	return last, capitals
}

// numberAfter returns the house number that follows word i, or 0.
func (t text) numberAfter(i int) int {
	const mostDigits = 4
	number := i + 1
	gap := t.gap(number)
	if gap != " " && gap != ", " && gap != " #" && gap != " # " &&
		(gap != ". " && gap != "." || !t.is(i, short) && !bytes.HasSuffix(t.lower(i), []byte("str"))) {
		return 0
	}
	if t.is(number, numberMark) && len(t.gap(number+1)) <= len(".° ") {
		number++
	}
	if !t.isHouseNumber(number) || t.digits(number) > mostDigits || t.isQuantity(number) {
		return 0
	}
	return number
}

// isQuantity reports whether what follows a number makes it a measure, a time or a decimal.
func (t text) isQuantity(number int) bool {
	switch t.gap(number + 1) {
	case ".", ":", ",":
		return t.digits(number+1) > 0
	case " ":
		return t.is(number+1, measure)
	}
	return t.Byte(t.end(number)) == '%' || t.Byte(t.end(number)) == '_'
}

// isCompound is true of Hauptstraße, Kerkstraat and Storgatan.
func (t text) isCompound(i int) bool {
	const shortestStem = 3
	word := t.lower(i)
	for _, ending := range compoundEndings {
		if stem := len(word) - len(ending); stem >= shortestStem && word[stem] == ending[0] && string(word[stem:]) == ending {
			if t.is(i, lookalike) || t.hasInnerCapital(i) || ending == "str" && t.gap(i+1) == " " && !t.tail(i+1).sure {
				return false
			}
			return t.capital(i) || lexicon[ending]&sureTrailing != 0 || t.tail(i+1).sure || t.introduction(i) > 1
		}
	}
	return false
}

// hasInnerCapital is true of toStr and not of HAUPTSTR.
func (t text) hasInnerCapital(i int) bool {
	return !t.IsUpper(t.end(i)-1) && strings.ContainsAny(t.Word(i)[1:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
}

// findNumberLast reads "Hauptstraße 5", whose name is the words from first to last.
func (t text) findNumberLast(first, last int) {
	number := t.numberAfter(last)
	if number == 0 || t.gap(last+1) == ", " && !t.tail(number).sure {
		return
	}
	vague := first < last && !t.is(last, sureTrailing) || t.isYear(number)
	if vague && !t.tail(number).sure && t.introduction(first) < 2 &&
		(!bytes.HasSuffix(t.lower(last-min(last, 1)), []byte("er")) || !t.capital(last) || t.isYear(number)) {
		return
	}
	// Alte Dorfstraße, Karl-Marx-Allee, Kálmán Imre utca
	for n := 0; n < 2 && t.joins(first) && t.capital(first-1) && t.isNameWord(first-1) &&
		(t.gap(first) == "-" || t.is(first-1, epithet) || t.isHouseNumber(first-2) || first < last && t.gap(first-1) == " "); n++ {
		first--
	}
	t.add(streetRule, first, number)
}
