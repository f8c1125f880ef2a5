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
	// knownWords has the words of the lists. Only cueHeads and conventionHeads, the first
	// words of those, tell anything from further than the end of a key. They are in knownWords too.
	knownWords, cueHeads, conventionHeads wordFilter
	knownTails                            Tails
)

// wordFilter is a Bloom filter of words' Keys.
type wordFilter [1 << 10]uint64

func (f *wordFilter) has(key uint64) bool { return f[key>>54]>>(key&63)&1 != 0 }

// know adds the first word of a phrase.
func (f *wordFilter) know(phrase string) {
	key := scan.KeyOf(phrase)
	f[key>>54] |= 1 << (key & 63)
	knownWords[key>>54] |= 1 << (key & 63)
}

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
		knownWords.know(member)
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
	head, tail := &text.Words[first], &text.Words[last]
	start, end := int(head.Start), int(tail.End)
	if knownWords.has(tail.Key) || r.Policy != nil || end-start >= 3 && knownTails[TailOf(text.Lower[start:end])] {
		return true
	}
	if first < last {
		if tail.Len() == 1 || scan.IsDigit(text.S[tail.Start]) { // password_2, First_Name__c
			if r.MaySay(text, first, last-1) {
				return true
			}
		}
		if conventionHeads.has(head.Key) && text.S[head.End] != '-' {
			return true
		}
		for _, word := range text.Words[first:last] {
			if cueHeads.has(word.Key) {
				return true
			}
		}
	}
	return text.IsMixed(start, end) && (first < last && text.IsMixed(start, int(tail.Start)) || !isFigure(text.S[tail.Start:end]))
}

// isFigure reports whether a word is a quantity or a hash: 250ms, 9f2c41ab. Before a colon, each would be a new key to read.
func isFigure(word string) bool {
	const shortestHash = 6
	return len(word) > 2 && scan.IsDigit(word[0]) && scan.IsDigit(word[1]) || len(word) >= shortestHash && scan.IsHex(word)
}
