package hint

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// Most keys say nothing. Every word that can end a telling key is declared
// through this file, so that the others are turned away with one look-up.

var (
	knownWords = wordSet{}
	// knownKeys has the Key of each known word, and of each first word of a cue.
	knownKeys  [1 << 10]uint64
	knownTails [1 << 12]bool
)

func know(key uint64) { knownKeys[key>>54] |= 1 << (key & 63) }

func tailOf[T string | []byte](word T) uint32 {
	n := len(word)
	return (uint32(word[n-3])<<16 | uint32(word[n-2])<<8 | uint32(word[n-1])) * 0x9e3779b1 >> 20
}

type wordSet map[string]bool

// words declares the words of a list.
func words(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word], knownWords[word] = true, true
		know(scan.KeyOf(word))
	}
	return set
}

// kinds declares words, each with the words before it that give it a meaning.
func kinds(table map[string]wordSet) map[string]wordSet {
	for word := range table {
		words(word)
	}
	return table
}

type endingSet []string

// endings declares the ends of words that are written as one: dbpassword, 收货地址.
func endings(list string) endingSet {
	set := strings.Fields(list)
	for _, ending := range set {
		knownTails[tailOf(ending)] = true
	}
	return set
}

func (set endingSet) end(word string) bool {
	for _, ending := range set {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

func isKnown(word string) bool { return knownWords[word] || len(word) >= 3 && knownTails[tailOf(word)] }

// MaySay reports whether the key made of a text's words from first to last
// could say anything. It is much quicker than reading the key.
func (r *Reader) MaySay(text *scan.Text, first, last int) bool {
	start, end := int(text.Words[first].Start), int(text.Words[last].End)
	if r.Policy != nil || end-start >= 3 && knownTails[tailOf(text.Lower[start:end])] {
		return true
	}
	for _, word := range text.Words[first : last+1] {
		if knownKeys[word.Key>>54]>>(word.Key&63)&1 != 0 {
			return true
		}
	}
	return text.IsMixed(start, end)
}
