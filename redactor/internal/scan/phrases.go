package scan

import (
	"math/bits"
	"slices"
)

// MaxPhraseWords is how many words of a phrase Phrases looks at. It bounds the
// work at each word of a text; callers compare the rest of a longer phrase.
const MaxPhraseWords = 8

// Phrases finds many phrases in one pass over a text's words, whatever their
// number. It ignores letter case and what stands between the words. The zero
// value is empty.
type Phrases struct {
	// firstWords is a Bloom filter that turns most words away.
	firstWords []uint64
	// nodes is a hash table of the phrases' prefixes: a trie of words.
	nodes []phraseNode
	used  int
}

type phraseNode struct {
	hash  uint64 // 0 if the slot is free
	value int32  // 0 if no phrase ends here
	first bool   // it is a first word
	more  bool   // a longer phrase starts with this one
}

// PhraseMatch says that Words[First:Last+1] spell the phrase with that Value.
type PhraseMatch struct{ First, Last, Value int32 }

// Reset empties the set, and makes room for about that many phrases.
func (p *Phrases) Reset(phrases int) {
	p.nodes, p.used = p.nodes[:0], 0
	p.resize(64 << bits.Len(uint(phrases/16)))
}

// Add adds the phrase made of words, which must not be empty, and returns
// where to store its value. That is 0 for a new phrase; the caller must set it
// to something else before the next Add.
func (p *Phrases) Add(words []Word) *int32 {
	if 2*(p.used+MaxPhraseWords) > len(p.nodes) {
		p.resize(max(64, 2*len(p.nodes)))
	}
	var node *phraseNode
	hash := words[0].Key
	for i, w := range words[:min(len(words), MaxPhraseWords)] {
		if i > 0 {
			node.more = true
			hash = Mix(hash, w.Key)
		}
		if node = p.slot(hash); node.hash == 0 {
			node.hash = hash | 1
			node.first = i == 0
			p.used++
		}
	}
	p.admit(words[0].Key)
	return &node.value
}

func (p *Phrases) admit(hash uint64) {
	p.firstWords[hash>>32&uint64(len(p.firstWords)-1)] |= filterBits(hash)
}

func filterBits(hash uint64) uint64 { return 1<<(hash>>58) | 1<<(hash>>8&63) }

func (p *Phrases) slot(hash uint64) *phraseNode {
	for i := hash >> 1; ; i++ {
		if node := &p.nodes[i&uint64(len(p.nodes)-1)]; node.hash == 0 || node.hash == hash|1 {
			return node
		}
	}
}

func (p *Phrases) resize(size int) {
	old := slices.Clone(p.nodes)
	p.nodes = slices.Grow(p.nodes[:0], size)[:size]
	p.firstWords = slices.Grow(p.firstWords[:0], size/4)[:size/4]
	clear(p.nodes)
	clear(p.firstWords)
	for _, node := range old {
		if node.hash != 0 {
			*p.slot(node.hash) = node
		}
		if node.first {
			p.admit(node.hash)
		}
	}
}

// Find appends every match in words to found, ordered by first word and then by length.
func (p *Phrases) Find(words []Word, found []PhraseMatch) []PhraseMatch {
	if p.used == 0 {
		return found
	}
	for first := 0; ; first++ {
		if first = nextAdmitted(p.firstWords, words, first); first == len(words) {
			return found
		}
		for last, hash := first, words[first].Key; ; hash = Mix(hash, words[last].Key) {
			node := p.slot(hash)
			if node.value != 0 {
				found = append(found, PhraseMatch{int32(first), int32(last), node.value})
			}
			if last++; !node.more || last == len(words) {
				break
			}
		}
	}
}

// nextAdmitted is a function of its own so that its loop keeps to registers.
//
//go:noinline
func nextAdmitted(filter []uint64, words []Word, i int) int {
	mask := uint64(len(filter) - 1)
	for ; uint(i) < uint(len(words)); i++ {
		key := words[i].Key
		if cell := filter[key>>32&mask]; cell&(1<<(key>>58)) != 0 && cell&(1<<(key>>8&63)) != 0 {
			return i
		}
	}
	return len(words)
}
