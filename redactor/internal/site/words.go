package site

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// Words is a set of words, in any letter case.
type Words struct {
	single scan.WordMap[bool]
	// joined holds the entries that a scan reads as several words: n/a, max-age.
	joined  map[string]bool
	longest int // of those
}

// NewWords returns the set of the words in list, which is in lower case.
func NewWords(list string) *Words {
	w := &Words{single: scan.NewWordSet(list), joined: map[string]bool{}}
	for word := range strings.FieldsSeq(list) {
		if strings.ContainsAny(word, "-_/") {
			w.joined[word], w.longest = true, max(w.longest, len(word))
		}
	}
	return w
}

// Has reports whether the text has a word with that index, and it is in the set.
func (w *Words) Has(in *Input, word int) bool { return w.single.At(&in.Text, word) }

// Spells reports whether the text from start to end is in the set.
func (w *Words) Spells(in *Input, start, end int) bool {
	if start >= end {
		return false
	}
	if i := in.WordAt(start); i >= 0 && int(in.Words[i].Start) == start && int(in.Words[i].End) == end {
		return w.Has(in, i)
	}
	return end-start <= w.longest && w.joined[string(in.Lower[start:end])]
}
