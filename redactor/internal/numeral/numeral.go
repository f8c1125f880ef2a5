// Package numeral reads the words around a number: whether a cue announces it,
// or whether they show it to be an order number, a quantity or part of an id.
package numeral

import (
	"math/bits"
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	things = site.NewWords(`id ids order orders invoice invoices ticket tickets tracking serial sku ean upc isbn gtin barcode ref reference
		transaction transactions txn trace span build pid seq seed timestamp epoch offset part version po
		bestellung bestellnummer rechnung rechnungsnummer auftragsnummer commande facture pedido factura fatura ordine`)
	// topics label a number in groups only with a word such as "number": "Booking: 415-555-0132" is whom to call.
	topics = site.NewWords(`confirmation booking reservation request job case item items product products model batch shipment parcel receipt
		status error code`)
	numberWords = site.NewWords(`number numbers num no nr nummer numéro numero número`)
	verbs       = site.NewWords(`is was are ist est es é`)
	wideThings  = []string{"单", "單", "编", "編", "流水", "序列", "时间戳", "注文", "伝票", "追跡", "주문", "송장", "예약"}
	wideEndings = []string{"是", "为", "為", "は", "는", "은", "码", "碼", "号", "號", "番", "번호"}

	units = site.NewWords(`ns us µs ms sec secs seconds milliseconds nanoseconds bytes kb mb gb kib mib bits tokens rows records users
		units times views downloads subscribers people km usd eur gbp dollars euros 元 円 원`)

	// fillers may stand between a cue and its value without loosening their tie.
	fillers = site.NewWords(`number numbers num no nr n id account card code is was are s it its be would will should as at on to via by under of the a my me
		us him her them his their your our new now here this that i have use using please back directly anytime changed reads follows
		home work office primary secondary main
		nummer ist lautet unter mich an meine der die numéro numero número est le au moi de du mon es el al mi é o do meu para è il
		op mijn är er på jest mig c eq value not valid`)
)

// MeasureKey is the words that turn a key from a number to something about it: passport_expiry, mobile_users.
var MeasureKey = hint.NewCue().InKeys("balance", "amount", "total", "limit", "count", "at", "time", "timestamp", "date", "expiry",
	"expires", "expiration", "hash", "version", "ms", "seconds", "bytes", "size", "length", "speed", "rate",
	"downloads", "views", "visits", "sales", "revenue", "active users", "mobile users")

// Label returns the index of the word that says that the value at word numbers
// a thing: "order" in "order no. 4829157361".
func Label(in *site.Input, word int) (label int, ok bool) {
	const maxGap = 4
	if label = word - 1; label < 0 || in.Words[word].Start-in.Words[label].End > maxGap {
		return 0, false
	}
	if in.IsWide(int(in.Words[label].Start)) {
		return label, endsInWideThing(in.S[:in.Words[label].End])
	}
	if gap := in.Gap(word); strings.ContainsAny(gap, ",;\n|") || gap == ". " && !numberWords.Has(in, label) {
		return 0, false
	}
	if verbs.Has(in, label) {
		// In "my phone for the order is", the order is not the subject.
		if label--; !numberWords.Has(in, label) {
			return label, label >= 0 && strings.EqualFold(in.Word(label), "id")
		}
	}
	numbered := numberWords.Has(in, label)
	if numbered {
		label--
	}
	if topics.Has(in, label) {
		grouped := word+1 < len(in.Words) && len(in.Gap(word+1)) == 1 && scan.IsDigit(in.S[in.Words[word+1].Start])
		return label, numbered || !grouped || strings.Contains(in.Gap(word), "#")
	}
	return label, things.Has(in, label)
}

func endsInWideThing(text string) bool {
	for _, ending := range wideEndings {
		text = strings.TrimSuffix(text, ending)
	}
	text = strings.TrimSuffix(text, " ")
	for _, thing := range wideThings {
		if strings.HasSuffix(text, thing) {
			return true
		}
	}
	return false
}

// IsQuantity reports whether the words from first to last have a currency or a unit.
func IsQuantity(in *site.Input, first, last int) bool {
	before, after := in.S[:in.Words[first].Start], strings.TrimPrefix(in.S[in.Words[last].End:], " ")
	for _, sign := range [...]string{"$", "€", "£", "¥", "₹"} {
		if strings.HasSuffix(before, sign) {
			return true
		}
	}
	if strings.HasPrefix(after, "€") || strings.HasPrefix(after, "%") && !strings.HasSuffix(before, "%") { // but LIKE '%1%' has wildcards
		return true
	}
	return units.Has(in, last+1) && int(in.Words[last+1].Start) == len(in.S)-len(after) && in.Byte(int(in.Words[last+1].End)) != '='
}

// InDecimal reports whether a decimal point joins S[start:end] to other digits.
// The ".0" of a number that passed through a float does not count.
func InDecimal(in *site.Input, start, end int) bool {
	return in.Byte(start-1) == '.' && scan.IsDigit(in.Byte(start-2)) ||
		in.Byte(end) == '.' && scan.IsDigit(in.Byte(end+1)) && !HasZeroFraction(in, end)
}

// HasZeroFraction reports whether ".0" and no further digit stand at pos.
func HasZeroFraction(in *site.Input, pos int) bool {
	return in.Byte(pos) == '.' && in.Byte(pos+1) == '0' && !scan.IsAlnum(in.Byte(pos+2))
}

// InIdentifier reports whether a dash or an underscore joins S[start:end] to a
// word before it, or to a word with digits after it, as in a UUID or "ORD-415-555-0132".
func InIdentifier(in *site.Input, start, end int) bool {
	if c := in.Byte(start - 1); (c == '-' || c == '_') && scan.IsAlnum(in.Byte(start-2)) {
		return true
	}
	if c := in.Byte(end); (c == '-' || c == '_') && scan.IsAlnum(in.Byte(end+1)) {
		return strings.ContainsAny(in.Word(in.WordAt(end+1)), "0123456789")
	}
	return false
}

// HasDigits reports whether the 48 bytes from pos have at least so many digits. It turns most numbers away at once.
func HasDigits(in *site.Input, pos, fewest int) bool {
	return bits.OnesCount64(in.DigitsAt(pos)<<16) >= fewest
}

// BreaksLine reports whether the gap between two groups is what wrapping makes of a
// space or a dash: one line break, and the next line's indent, quote mark or comment mark.
func BreaksLine(gap string) bool {
	const longest = 16
	pos := 0
	for pos < len(gap) && (gap[pos] == ' ' || gap[pos] == '-' || gap[pos] == '\r') {
		pos++
	}
	if len(gap) > longest || pos == len(gap) || gap[pos] != '\n' {
		return false
	}
	for pos++; pos < len(gap) && indents.Has(gap[pos]); {
		pos++
	}
	return pos == len(gap)
}

var indents = scan.SetOf(" \t>#/")

// MayWrap reports whether the groups from first to last stand in a sentence or after a
// label, and end their line before more digits. The row of a table does not go on.
func MayWrap(in *site.Input, first, last int) bool {
	end := int(in.Words[last].End)
	if next := in.Byte(end); next > ' ' || next == ' ' && in.Byte(end+1) > ' ' || last+1 == len(in.Words) ||
		!scan.IsDigit(in.S[in.Words[last+1].Start]) || !BreaksLine(in.Gap(last+1)) {
		return false
	}
	return first > 0 && !scan.IsDigit(in.S[in.Words[first-1].End-1]) && len(in.Gap(first)) <= len(": (") && !strings.ContainsAny(in.Gap(first), "\n\t|")
}

// Tie says how closely a cue is bound to a value.
type Tie uint8

const (
	// Untied means that the cue speaks of something else.
	Untied Tie = iota
	// Loose means that the cue is in the same sentence: "the phone in the hall is ...".
	Loose
	// Tight means that only small words come between: "phone number is ...".
	Tight
)

// CueDistance is the most bytes between a cue and its value.
const CueDistance = 56

// TieBefore returns the tie between a cue that ends at cueEnd and the value that starts at word.
func TieBefore(in *site.Input, cueEnd, word int) Tie {
	const maxWideFiller = 4
	cue := in.WordAt(cueEnd - 1)
	if label, ok := Label(in, word); ok && label > cue && !fillers.Has(in, label) {
		return Untied
	}
	tie := Tight
	for i := cue + 1; i < word; i++ {
		if !fillers.Has(in, i) && (!in.IsWide(int(in.Words[i].Start)) || word-cue-1 > maxWideFiller) {
			tie = Loose
		}
		// Another key has taken over: "phone=none elapsed=4155550132".
		if tie == Loose && in.Byte(int(in.Words[i].End)) == '=' {
			return Untied
		}
	}
	return tie
}

// MostBetween is the most words between a value and a cue after it.
const MostBetween = 4

// TiedAfter reports whether a cue at S[cueStart:cueEnd] speaks of the value that
// ends with word: "... is my SSN", "... (mobile)" or MySQL's "... for key 'users.phone'".
func TiedAfter(in *site.Input, word, cueStart, cueEnd int) bool {
	cue := in.WordAt(cueStart)
	if cue > word && cue-word <= MostBetween+1 && strings.HasPrefix(in.S[in.Words[word].End:], "' for key '") {
		return true
	}
	if cue <= word || cue-word > MostBetween+1 || strings.ContainsAny(in.Gap(word+1), ".,;\n") {
		return false
	}
	if next := in.Byte(cueEnd); next == ':' || next == '=' || next == '_' {
		return false // it labels the next value
	}
	if cue == word+1 {
		return strings.ContainsAny(in.Gap(cue), "(-[")
	}
	for i := word + 2; i < cue; i++ {
		if !fillers.Has(in, i) {
			return false
		}
	}
	// In a question the verb comes first: "Is ... still your SSN?"
	return verbs.Has(in, word+1) || in.Word(cue-1) == "your" && strings.Contains(in.S[cueEnd:min(len(in.S), cueEnd+len(" number?"))], "?")
}
