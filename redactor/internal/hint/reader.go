package hint

import (
	"unsafe"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// maxKeyBytes is how much of a key's end is read.
const maxKeyBytes = 128

// Reader reads keys. It remembers recent ones by fingerprint, and serves one goroutine.
type Reader struct {
	// Policy, if set, says what the user's settings make of a key with these words.
	Policy func(key string, words []scan.Word) (action Action, context uint64)

	recent  [1024][2]Entry
	spaced  []byte
	text    scan.Text
	words   []string
	matches []scan.PhraseMatch
}

// Entry is a remembered key.
type Entry struct {
	ID  scan.Fingerprint
	Key Key
	// Clean is for the caller to set once it has screened the key's own text and found nothing.
	Clean bool
}

// Of returns what key says. The entry is valid until the next call.
func (r *Reader) Of(key string) *Entry {
	var fingerprint scan.Fingerprint
	if len(key) <= scan.LongestShort { // spares nearly every key a call
		fingerprint = scan.FingerprintOfShort(key)
	} else {
		fingerprint = scan.FingerprintOf(key)
	}
	// Two ways a set, so that two keys of one span seldom keep evicting each other.
	set := &r.recent[fingerprint.Lo%uint64(len(r.recent))]
	if set[0].ID == fingerprint {
		return &set[0]
	}
	if set[1].ID == fingerprint {
		return &set[1]
	}
	set[1], set[0] = set[0], Entry{ID: fingerprint, Key: r.read(key)}
	return &set[0]
}

func (r *Reader) read(name string) (key Key) {
	r.split(name[max(0, len(name)-maxKeyBytes):])
	if r.Policy != nil {
		key.Action, key.Context = r.Policy(name, r.text.Words)
	}
	r.matches = inKeys.phrases.Find(r.text.Words, r.matches[:0])
	for _, match := range r.matches {
		key.Cues = key.Cues.Union(inKeys.cues[match.Value-1])
	}
	if key.Hint = ofWords(r.words); isTypeTag(name) {
		key.Hint, key.Cues = key.Hint|Part|State, Cues{}
	}
	switch known := ofConvention(name); {
	case known == 0:
	case key.Has(Person): // service.owner.full_name
		key.Hint |= known & Infrastructure
	default:
		key.Hint = known | key.Hint&(Confidential|Counter|Version)
	}
	return key
}

// split fills text and words with the lower-case words of a key in any style:
// user_id, userID, X-User-Id, address1. Adjacent wide characters are one entry of words.
func (r *Reader) split(key string) {
	r.spaced = r.spaced[:0]
	for i := range len(key) {
		if i > 0 && startsWord(key, i) {
			r.spaced = append(r.spaced, ' ')
		}
		r.spaced = append(r.spaced, key[i])
	}
	r.text.Reset(unsafe.String(unsafe.SliceData(r.spaced), len(r.spaced)))
	lower := unsafe.String(unsafe.SliceData(r.text.Lower), len(r.text.Lower))
	r.words = r.words[:0]
	var start int32
	for i, w := range r.text.Words {
		if i > 0 && r.text.Words[i-1].End == w.Start {
			r.words = r.words[:len(r.words)-1]
		} else {
			start = w.Start
		}
		r.words = append(r.words, lower[start:w.End])
	}
}

func startsWord(key string, i int) bool {
	upper := func(at int) bool { return at < len(key) && key[at]-'A' < 26 }
	lower := func(at int) bool { return at < len(key) && key[at]-'a' < 26 }
	return upper(i) && (lower(i-1) || upper(i-1) && lower(i+1) && key[i+1:] != "s") ||
		scan.IsAlnum(key[i-1]) && scan.IsAlnum(key[i]) && scan.IsDigit(key[i-1]) != scan.IsDigit(key[i])
}
