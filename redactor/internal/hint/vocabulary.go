package hint

import (
	"maps"
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// Most keys say nothing. Every word that can end a telling key is declared
// through this file, so that the others are turned away with one look-up.

var (
	// lists has, for each known word, the lists that it is in.
	lists     = map[string]listSet{}
	listCount int
	// knownKeys has the Key of each known word, and of each first word of a cue.
	knownKeys  [1 << 10]uint64
	knownTails Tails
)

func know(key uint64) { knownKeys[key>>54] |= 1 << (key & 63) }

// Tails marks, by TailOf, how some words may end.
type Tails [1 << 12]bool

// TailOf hashes the last three bytes of word.
func TailOf[T string | []byte](word T) uint32 {
	n := len(word)
	return (uint32(word[n-3])<<16 | uint32(word[n-2])<<8 | uint32(word[n-1])) * 0x9e3779b1 >> 20
}

// list is a list of words. The zero value is empty.
type list uint8

type listSet [2]uint64

// word is a word of a key, looked up once.
type word struct {
	text  string
	lists listSet
}

func wordOf(text string) word { return word{text, lists[text]} }

func (l list) has(w word) bool { return w.lists[l>>6&1]>>(l&63)&1 != 0 }

// words declares a list.
func words(members string) list {
	if listCount++; listCount == len(listSet{})*64 {
		panic("hint: too many lists")
	}
	for member := range strings.FieldsSeq(members) {
		set := lists[member]
		set[listCount>>6] |= 1 << (listCount & 63)
		lists[member] = set
		know(scan.KeyOf(member))
	}
	return list(listCount)
}

// pairs holds words, each with the words before it that give it a meaning.
type pairs struct {
	lasts   list
	befores map[string]list
}

func kinds(befores map[string]list) pairs {
	return pairs{words(strings.Join(slices.Collect(maps.Keys(befores)), " ")), befores}
}

func (p pairs) has(before, last word) bool {
	return p.lasts.has(last) && p.befores[last.text].has(before)
}

type endingSet []string

// endings declares the ends of words that are written as one: dbpassword, 收货地址.
func endings(list string) endingSet {
	set := strings.Fields(list)
	for _, ending := range set {
		knownTails[TailOf(ending)] = true
	}
	return set
}

func (set endingSet) end(word string) bool {
	return slices.ContainsFunc(set, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

func (set endingSet) has(w word) bool { return w.hasKnownTail() && set.end(w.text) }

func (w word) hasKnownTail() bool { return len(w.text) >= 3 && knownTails[TailOf(w.text)] }

// MaySay reports whether the key made of a text's words from first to last
// could say anything. It is much quicker than reading the key.
func (r *Reader) MaySay(text *scan.Text, first, last int) bool {
	start, end := int(text.Words[first].Start), int(text.Words[last].End)
	if r.Policy != nil || end-start >= 3 && knownTails[TailOf(text.Lower[start:end])] {
		return true
	}
	for _, word := range text.Words[first : last+1] {
		if knownKeys[word.Key>>54]>>(word.Key&63)&1 != 0 {
			return true
		}
	}
	return text.IsMixed(start, end)
}
