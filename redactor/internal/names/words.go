package names

import (
	"sync"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/names/feature"
	"github.com/scrim/scrim/redactor/internal/names/lexicon"
	"github.com/scrim/scrim/redactor/internal/scan"
)

var (
	// affixes go with a name but identify no one.
	affixes = scan.NewWordSet(`mr mrs ms mx miss dr prof sir dame lord lady rev st saint jr sr ii iii iv king queen prince princess
		van von der den de del della di da das do dos du la le los ter ten al el bin ibn bint abu mac mc the and of`)
	// titles stay, even where the model takes them into a name.
	titles = scan.NewWordSet("mr mrs dr prof")
	// mailboxes name a function, and are too rare as words for the lexicon to rule out.
	mailboxes = scan.NewWordSet(`noreply donotreply postmaster hostmaster webmaster mailer daemon devops secops sre oncall helpdesk
		servicedesk sysadmin infosec`)

	// software lists the common given names that programs and models also go by.
	software = scan.NewWordSet("ada alexa athena aurora cassandra claude hugo jasmine julia luigi maya max ruby travis")

	asciiLetters = scan.SetOf("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
	scratchTexts = sync.Pool{New: func() any { return new(scan.Text) }}
)

func entryOf(word scan.Word) lexicon.Entry { return lexicon.Entry(words.Get(word.Key)) }

// withScanned calls visit with s scanned.
func withScanned(s string, visit func(*scan.Text)) {
	text := scratchTexts.Get().(*scan.Text)
	defer scratchTexts.Put(text)
	text.Reset(s)
	visit(text)
	clear(text.Lower)
	text.S = ""
}

// lookUp returns the key and entry of the first word in s, and whether it has a capital.
func lookUp(s string) (key uint64, entry lexicon.Entry, capital bool) {
	if s != "" && asciiLetters.HasAll(s) {
		key = scan.KeyOf(s)
		return key, lexicon.Entry(words.Get(key)), s[0] < 'a'
	}
	withScanned(s, func(text *scan.Text) {
		if len(text.Words) > 0 {
			word := text.Words[0]
			key, entry, capital = word.Key, entryOf(word), text.IsUpper(int(word.Start))
		}
	})
	return key, entry, capital
}

// isWideWord reports whether Chinese or Korean characters make a word that is known to be no name.
func isWideWord(s string) (known bool) {
	withScanned(s, func(text *scan.Text) {
		known = len(text.Words) > 1 && feature.IsOrdinaryPhrase(phrases.Get(feature.KeyOfPhrase(text.Words)))
	})
	return known
}

// Spreadable reports whether word, a part of a confirmed name, may be removed
// wherever else it stands in the same letter case. Initials, titles and particles
// may not, nor may a word that is ordinary in that case: "Will" may, "will" may not.
func Spreadable(word string) bool {
	if utf8.RuneCountInString(word) < 2 {
		return false
	}
	if first, _ := utf8.DecodeRuneInString(word); scan.IsWide(first) {
		return true
	}
	key, entry, capital := lookUp(word)
	switch {
	case key == 0 || affixes.Of(key) || notNames.Of(key):
		return false
	case capital:
		return entry.CapitalGate() == lexicon.Always || entry.Frequency() < commonWord
	}
	return !isOrdinary(entry)
}

// CouldBeName reports whether word, a run of letters in an email address, may be a
// person's name: "okafor" may, "billing" and the initials "jq" may not.
func CouldBeName(word string) bool {
	letters := utf8.RuneCountInString(word)
	if letters < 2 {
		return false
	}
	key, entry, _ := lookUp(word)
	if key == 0 || affixes.Of(key) || notNames.Of(key) || mailboxes.Of(key) {
		return false
	}
	return entry == 0 && letters > 2 || entry.Given() >= 4 || entry.Person() >= 9 && (entry.Surname() >= 5 || !isOrdinary(entry))
}

const (
	// commonWord is the level of frequency at about one word in 100,000.
	commonWord = 5
	// personalWord is the level of a word that, with a capital, is a name four times in five.
	personalWord = 13
	// properNoun is the level of a word that has a capital at least 85 times in 100.
	properNoun = 6
	// commonSurname is the level of the surnames that most people have.
	commonSurname = 6
	// commonGivenName is the level of a name given to some 30,000 Americans, or common in four cultures.
	commonGivenName = 5
)

// isOrdinary reports whether a word is usually no name when it is in lower case.
func isOrdinary(entry lexicon.Entry) bool {
	switch frequency := entry.Frequency(); {
	case entry.LowerGate() == lexicon.Never:
		return true
	case frequency > commonWord:
		return entry.Capitals() <= 5
	default:
		return frequency >= commonWord-1 && entry.Capitals() <= 4 && entry.AnyCase() < 7
	}
}
