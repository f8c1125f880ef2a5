// Package payment finds card numbers and IBANs.
package payment

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/checksum"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/numeral"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

const (
	minCardDigits = 12
	maxCardDigits = 19
	maxCardGroups = 5
)

var (
	card        = site.NewEntity("CREDIT_CARD", "A payment card number: issuer range, length and Luhn check", site.Code)
	cardRule    = site.NewRule(card, "card", 0.9, maxCardGroups+1)
	cardWithCue = site.NewRule(card, "card-with-cue", 0.85, maxCardDigits)

	cardCue = hint.NewCue("card", "cards", "cc", "ccn", "creditcard", "credit", "debit", "visa", "mastercard", "amex", "american express",
		"maestro", "jcb", "diners", "unionpay", "rupay", "karte", "kreditkarte", "kartennummer", "kreditkartennummer", "carte", "tarjeta",
		"cartão", "cartao", "carta", "kaart", "kaartnummer", "kort", "kortnummer", "karty", "карта", "карты", "卡", "カード", "카드",
	).InKeys("pan", "cardnumber", "cardno", "cardnum", "ccnum", "ccnumber", "creditcardnumber", "debitcard")
)

// MayBeIn turns away the short numbers that stand by themselves. An IBAN's check digits may: GB 82 WEST.
func MayBeIn(in *site.Input, number *site.Number) bool {
	return number.Digits >= minCardDigits || number.Digits >= 2 && (!number.Isolated || number.First > 0 && in.Words[number.First-1].Len() == 2)
}

// AtNumber finds the cards in a run of digit groups, and an IBAN whose country stands apart.
func AtNumber(in *site.Input, number *site.Number) {
	if before := number.First - 1; before >= 0 && in.Words[before].Len() == 2 && in.Words[number.First].Len() >= 2 &&
		(number.Digits >= fewestInIBAN || numeral.HasDigits(in, number.Start, fewestInIBAN)) {
		findIBAN(in, before, int(in.Words[before].Start))
	}
	if number.Digits < 16 && in.Words[number.First].Len() == 4 && in.Byte(number.End) <= ' ' {
		findWrapped(in, number)
	}
	if number.Digits < minCardDigits {
		return
	}
	cued := hasCardCue(in, number.First, number.Last)
	if cued && number.Digits <= maxCardDigits && addCard(in, number.First, number.Last, true) {
		return
	}
	fresh := number.First // no group since this one could have started a card
	for word := number.First; word <= number.Last; word++ {
		size := in.Words[word].Len()
		if size < 4 {
			fresh = word + 1
			continue
		}
		// In a table of four-digit numbers, one window in thirty would pass.
		if size == 4 && word > fresh && in.Words[word-1].Len() == 4 && in.Gap(word) == in.Gap(min(word+1, number.Last)) &&
			(word > fresh+1 || word+3 > number.Last || !cued && word+3 != number.Last) {
			continue
		}
		for last := min(word+maxCardGroups-1, number.Last); last >= word; last-- {
			if isCardLayout(in, word, last) && addCard(in, word, last, cued) {
				word, fresh = last, last+1
				break
			}
		}
	}
}

// findWrapped finds a card that goes on in the next line. Words or a cue must lead
// up to it, or it must start the text, as the corner of a table of numbers would often pass.
func findWrapped(in *site.Input, number *site.Number) {
	first := number.First
	last := first + 3
	if first+1 < len(in.Words) && in.Words[first+1].Len() == 6 {
		last-- // American Express
	}
	if last <= number.Last || last >= len(in.Words) || !isCardLayout(in, first, last) || !numeral.BreaksLine(in.Gap(number.Last+1)) {
		return
	}
	for word := number.Last + 1; word <= last; word++ {
		if word > number.Last+1 && in.Gap(word) != " " && in.Gap(word) != "-" || in.DigitsEnd(int(in.Words[word].Start)) != int(in.Words[word].End) {
			return
		}
	}
	alone := first == 0 && (last+1 == len(in.Words) || !scan.IsDigit(in.S[in.Words[last+1].Start]))
	if cued := hasCardCue(in, first, last); cued || alone || numeral.MayWrap(in, first, number.Last) {
		addCard(in, first, last, cued)
	}
}

// AtCode finds an IBAN, or a card that touches its cue: "card4111...", or "B4111...^" on a magnetic stripe.
func AtCode(in *site.Input, word int) {
	start, end := int(in.Words[word].Start), int(in.Words[word].End)
	if end-start >= minCardDigits && in.Byte(start-1) == '.' {
		findFloatCard(in, word)
	}
	if end-start < 4 || !scan.IsLetter(in.S[start]) || !scan.IsLetter(in.S[start+1]) && in.Byte(end) != '^' {
		return
	}
	digits := in.NextDigit(start)
	switch prefix := in.Lower[start:digits]; {
	case len(prefix) == 2 && string(prefix) != "cc", len(prefix) == 6 && string(prefix[:4]) == "iban":
		findIBAN(in, word, digits-2)
	case end-digits < minCardDigits || end-digits > maxCardDigits || in.DigitsEnd(digits) < end:
	case string(prefix) == "cc", string(prefix) == "visa", string(prefix) == "b", strings.HasSuffix(in.S[start:digits], "ard"):
		if number := in.Lower[digits:end]; isIssued(number) && checksum.Luhn(number) {
			in.Add(cardWithCue, digits, end)
		}
	}
}

// findFloatCard reads a card that passed through a float, from the word after
// its point. Go prints 4.929362668414299e+15, and Java 4.929362668414299E15.
func findFloatCard(in *site.Input, word int) {
	fraction := int(in.Words[word].Start)
	start, letter := fraction-2, in.DigitsEnd(fraction)
	exponent := letter + 1
	if in.Byte(exponent) == '+' {
		exponent++
	}
	end := exponent + 2
	if word == 0 || int(in.Words[word-1].Start) != start || !scan.IsDigit(in.S[start]) || in.Byte(letter)|0x20 != 'e' ||
		end > len(in.S) || in.S[exponent:end] != "15" && in.S[exponent:end] != "14" || scan.IsAlnum(in.Byte(end)) {
		return
	}
	buffer := [16]byte([]byte("0000000000000000")) // zeros at the end are not printed
	digits := buffer[:11+in.S[end-1]-'0']
	digits[0] = in.S[start]
	if copy(digits[1:], in.S[fraction:letter]) == letter-fraction && isIssued(digits) && checksum.Luhn(digits) &&
		(hasCardCue(in, word-1, word) || !in.KeyAt(start).Has(hint.Counter)) {
		in.Add(cardRule, start, end)
	}
}

func hasCardCue(in *site.Input, first, last int) bool {
	if !in.AnyCues.Has(cardCue) {
		return false
	}
	start := int(in.Words[first].Start)
	if in.KeyAt(start).Cues.Has(cardCue) {
		return true
	}
	if end, ok := in.CueBefore(cardCue, start, numeral.CueDistance); ok && numeral.TieBefore(in, end, first) != numeral.Untied {
		return true
	}
	after, ok := in.CueAfter(cardCue, int(in.Words[last].End), numeral.CueDistance)
	return ok && numeral.TiedAfter(in, last, after, int(in.Words[in.WordAt(after)].End))
}

// isCardLayout reports whether the words from first to last are grouped as cards are printed.
func isCardLayout(in *site.Input, first, last int) bool {
	layout := 0 // the length of each group, in two decimal places
	for word := first; word <= last; word++ {
		layout = layout*100 + min(in.Words[word].Len(), 99)
	}
	switch layout {
	case 4_04_04_04, 4_06_05, 4_06_04, 4_04_04_04_03, 4_04_04_03, 4_04_04_02, 4_04_04_01, 4_04_04, 8_08, 6_13:
		return true
	}
	return minCardDigits <= layout && layout <= maxCardDigits
}

func addCard(in *site.Input, first, last int, cued bool) bool {
	var buffer [maxCardDigits]byte
	digits, round := buffer[:0], true
	if last > first && numeral.HasZeroFraction(in, int(in.Words[last-1].End)) {
		return false
	}
	for word := first; word <= last; word++ {
		digits, round = append(digits, in.Word(word)...), round && strings.HasSuffix(in.Word(word), "00")
	}
	common := isIssued(digits)
	// Timestamps start with 1, and so do only airlines' cards and JCB's oldest, of 15 digits.
	if !common && (digits[0] == '1' && len(digits) != 15 || !cued && (first == last || !isSeldomIssued(digits))) || !checksum.Luhn(digits) {
		return false
	}
	start, end := int(in.Words[first].Start), int(in.Words[last].End)
	if round && (last > first || digits[0] == '0') || numeral.InDecimal(in, start, end) || last == first+1 && (!cued || in.Gap(last) == ".") {
		return false
	}
	// Sixteen digits and a security code pass for nineteen one time in ten.
	if !common && len(digits) > 16 && last > first && isIssued(digits[:16]) && checksum.Luhn(digits[:16]) {
		return false
	}
	switch {
	case cued:
		in.Add(cardWithCue, start, end)
	case isOtherNumber(in, first, last):
		return false
	default:
		in.Add(cardRule, start, end)
	}
	return true
}

// isOtherNumber reports whether the context shows digits that pass for a card to be something else.
func isOtherNumber(in *site.Input, first, last int) bool {
	start, end := int(in.Words[first].Start), int(in.Words[last].End)
	if first < last {
		return in.Gap(last) == "-" && in.Byte(end) == '-' && numeral.InIdentifier(in, start, end)
	}
	_, labelled := numeral.Label(in, first)
	return labelled || in.KeyAt(start).Has(hint.Counter) || numeral.InIdentifier(in, start, end) || numeral.IsQuantity(in, first, last)
}
