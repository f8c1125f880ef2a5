package phone

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/numeral"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	// phoneCue says that a phone number follows.
	phoneCue = hint.NewCue("phone", "phones", "telephone", "tel", "mobile", "mob", "cell", "cellphone", "landline", "fax", "hotline",
		"whatsapp", "wa.me", "sip", "sms", "msisdn", "voicemail", "caller id", "contact number", "contact no", "callback number",
		"call me", "call us", "call him", "call her", "call them", "ring me", "text me", "reach me", "reach us", "reach him", "reach her",
		"reach them", "reach you", "reached at", "reached on", "contact me", "contact us", "contact them", "message me",
		"telefon", "telefonnummer", "rufnummer", "handynummer", "mobilnummer", "mobil", "festnetz", "telefax", "erreichbar",
		"téléphone", "tél", "appelez", "appelle", "rappelez", "joignable", "teléfono", "telefono", "móvil", "movil", "celular",
		"llámame", "llamame", "llámeme", "telefone", "telemóvel", "fone", "ligue", "cellulare", "chiamami", "telefoon", "telefoonnummer",
		"mobiel", "tlf", "puhelin", "telefonu", "telefonum", "телефон", "телефона", "тел", "फ़ोन", "फोन", "मोबाइल", "هاتف",
		"rückruf", "rückrufnummer", "contactarme", "contacter", "telepon", "nomor hp", "điện thoại", "sđt", "τηλέφωνο", "טלפון", "جوال",
		"电话", "電話", "手机", "手機", "致电", "联系方式", "传真", "携帯", "連絡先", "전화", "휴대폰", "핸드폰", "연락처", "팩스",
	).InKeys("phonenumber", "phonenumbers", "phoneno", "mobilenumber", "mobileno", "mobilephone", "homephone", "workphone", "telno",
		"telephonenumber", "faxnumber", "contactnumber", "e 164", "handy", "portable", "from number", "to number", "caller number",
		"called number", "calling number")
	// maybeCue often comes before other numbers too.
	maybeCue = hint.NewCue("call", "calls", "calling", "called", "dial", "dialed", "dialled", "ring", "contact", "texted", "ph",
		"text to", "texts to", "message to", "messages to",
		"office", "home", "work", "desk", "handy", "portable", "anrufen", "rufen", "ruf", "erreichen", "joindre", "llamar", "llame", "bel",
		"contato", "contacto", "kontakt",
	).InKeys("contacts", "caller", "callee", "recipient", "ani", "dnis")
	// numberCue counts after an owner: "my number", but not "order number".
	numberCue    = hint.NewCue("number", "nummer", "numéro", "número", "numero", "numer", "номер")
	owners       = site.NewWords("my his her their your our new direct meine mon mi meu mio mijn mit mitt mój мой mera")
	articles     = site.NewWords("the this that s")
	leadIns      = site.NewWords("is s at on")
	callVerbs    = site.NewWords("call called calling contact ring")
	atWords      = site.NewWords("at on")
	conjunctions = site.NewWords("or and oder und ou et")
	// programs make calls too.
	programs = site.NewWords("tool function method api rpc grpc http system llm model")
	// callerKey is the keys that end in "id" and hold a phone number.
	callerKey = hint.NewCue().InKeys("caller id", "callerid", "wa id")
)

func hasCues(in *site.Input) bool {
	return in.AnyCues.Has(phoneCue) || in.AnyCues.Has(maybeCue) || in.AnyCues.Has(numberCue) || in.AnyCues.Has(callerKey)
}

// evidence is how surely the context announces a phone number.
type evidence uint8

const (
	none      evidence = iota // only the grouping can tell
	likely                    // the number must be valid
	announced                 // any 7 to 15 digits will do
)

// evidenceFor reads the key and the words around the groups from first to last.
func evidenceFor(in *site.Input, first, last int) evidence {
	if first == last && isParty(in, first) {
		return likely
	}
	if !hasCues(in) {
		return none
	}
	start, end := int(in.Words[first].Start), int(in.Words[last].End)
	found := none
	switch key := in.KeyAt(start); {
	case key.Cues.Has(callerKey):
		return announced
	case key.Has(hint.Counter), key.Cues.Has(numeral.MeasureKey):
		return none
	case key.Cues.Has(phoneCue):
		return announced
	case key.Cues.Has(maybeCue):
		found = likely
	}
	if n := len(in.Matches); n > 0 && first > 1 && conjunctions.Has(in, first-1) &&
		in.Matches[n-1].End == int(in.Words[first-2].End) && in.Matches[n-1].Rule.Entity == entity {
		found = likely // the next in a list
	}
	if len(in.Mentions.List) == 0 {
		return found
	}
	if cueEnd, ok := in.CueBefore(phoneCue, start, numeral.CueDistance); ok && !inUserAgent(in.S[cueEnd:start]) {
		switch numeral.TieBefore(in, cueEnd, first) {
		case numeral.Tight:
			return announced
		case numeral.Loose:
			found = likely
		}
	}
	if cueEnd, ok := in.CueBefore(numberCue, start, numeral.CueDistance); ok && numeral.TieBefore(in, cueEnd, first) == numeral.Tight {
		if before := in.WordAt(cueEnd-1) - 1; owners.Has(in, before) {
			return announced
		} else if articles.Has(in, before) {
			found = likely
		}
	}
	if cueEnd, ok := in.CueBefore(maybeCue, start, numeral.CueDistance); ok && isCalled(in, cueEnd, first) {
		found = likely
	}
	return max(found, evidenceAfter(in, last, end))
}

// inUserAgent is true of Mobile Safari and Mobile/15E148, given the text from the end of that cue to a number.
func inUserAgent(rest string) bool {
	return strings.HasPrefix(rest, " Safari") || len(rest) > len("/15E") && rest[0] == '/' && scan.IsDigit(rest[1]) && scan.IsLetter(rest[3])
}

// isParty reports whether word is a mobile number with its country code and no plus,
// under "to" or "from", as the APIs for text messages write it.
func isParty(in *site.Input, word int) bool {
	const shortest, toOrFrom = 11, hint.Name | hint.State
	digits := in.Word(word)
	if len(digits) < shortest || len(digits) > maxDigits || in.KeyAt(int(in.Words[word].Start)).Hint&toOrFrom != toOrFrom || !scan.Digits.HasAll(digits) {
		return false
	}
	country, rest := splitCode([]byte(digits))
	return country != nil && country.lookUp(rest)&mobileBit != 0
}

// isCalled reports whether a word such as "call" speaks of the number at first, also in "call Ann Lee at".
func isCalled(in *site.Input, cueEnd, first int) bool {
	const mostBetween = 3
	cue := in.WordAt(cueEnd - 1)
	if _, labelled := numeral.Label(in, first); labelled || programs.Has(in, cue-1) {
		return false
	}
	tie := numeral.TieBefore(in, cueEnd, first)
	return tie == numeral.Tight ||
		tie == numeral.Loose && first-cue <= mostBetween+1 && callVerbs.Has(in, cue) && atWords.Has(in, first-1) &&
			in.Gap(cue+1) == " " && in.IsUpper(int(in.Words[cue+1].Start))
}

func evidenceAfter(in *site.Input, last, end int) evidence {
	for _, cue := range [...]hint.Cue{phoneCue, maybeCue, numberCue} {
		start, ok := in.CueAfter(cue, end, numeral.CueDistance)
		if !ok {
			continue
		}
		if word := in.WordAt(start); numeral.TiedAfter(in, last, start, int(in.Words[word].End)) {
			if cue == numberCue && !owners.Has(in, word-1) {
				continue
			}
			if cue == phoneCue || word == last+1 {
				return announced
			}
			return likely
		}
	}
	return none
}

// isAnswer reports whether c ends a short reply, such as "It is 20 7946 0813."
func isAnswer(in *site.Input, c *candidate) bool {
	ends := c.end == len(in.S) || in.Byte(c.end) == '.'
	return ends && c.groups > 2 && c.onlySpaces() && (c.first == 0 || leadIns.Has(in, c.first-1)) && c.layout != 0x334 && c.layout != 0x433
}

// scripts lists, by country code, the scripts that point to that country.
var scripts = map[string][]*unicode.RangeTable{
	"86": {unicode.Han}, "886": {unicode.Han}, "852": {unicode.Han},
	"81": {unicode.Han, unicode.Hiragana, unicode.Katakana},
	"82": {unicode.Hangul},
	"91": {
		unicode.Devanagari, unicode.Bengali, unicode.Tamil, unicode.Telugu, unicode.Gujarati, unicode.Kannada,
		unicode.Malayalam, unicode.Gurmukhi,
	},
	"66": {unicode.Thai}, "30": {unicode.Greek}, "972": {unicode.Hebrew},
	"7": {unicode.Cyrillic}, "380": {unicode.Cyrillic}, "359": {unicode.Cyrillic},
	"20": {unicode.Arabic}, "966": {unicode.Arabic}, "971": {unicode.Arabic}, "98": {unicode.Arabic},
}

// besideScript reports whether one of the two words on either side of c is in the script of a country.
func besideScript(in *site.Input, c *candidate, country *plan) bool {
	for word := max(c.first-2, 0); word <= min(c.last+2, len(in.Words)-1); word++ {
		if r, size := utf8.DecodeRuneInString(in.Word(word)); size > 1 && unicode.In(r, country.scripts...) {
			return true
		}
	}
	return false
}
