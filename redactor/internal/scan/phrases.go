package scan

import "math/bits"

// MaxPhraseWords is how many words of a phrase Phrases looks at. It bounds the
// work at each word of a text; callers compare the rest of a longer phrase.
const MaxPhraseWords = 8

// Phrases finds many phrases in one pass over a text's words, whatever their
// number. It ignores letter case and what stands between the words. The zero
// value is empty.
type Phrases struct {
	// These Bloom filters turn most words away. One has the phrases' first words,
	// and the other their first two, or their only one.
	firstWords, openings filter
	// nodes is a hash table of the phrases' prefixes: a trie of words.
	nodes []phraseNode
	used  int
}

type phraseNode struct {
	hash  uint64 // 0 if the slot is free
	value int32  // 0 if no phrase ends here
	depth uint8  // how many words come before it
	more  bool   // a longer phrase starts with this one
}

// PhraseMatch says that Words[First:Last+1] spell the phrase with that Value.
type PhraseMatch struct{ First, Last, Value int32 }

// Add adds the phrase made of words, which must not be empty, and returns
// where to store its value. That is 0 for a new phrase; the caller must set it
// to something else before the next Add.
func (p *Phrases) Add(words []Word) *int32 {
	if 4*(p.used+MaxPhraseWords) > len(p.nodes) {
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
			node.hash, node.depth = hash, uint8(i)
			p.used++
		}
		p.admit(node, i+1 == len(words))
	}
	return &node.value
}

func (p *Phrases) admit(node *phraseNode, isWhole bool) {
	if node.depth == 0 {
		p.firstWords.add(node.hash)
	}
	if node.depth == 1 || node.depth == 0 && isWhole {
		p.openings.add(node.hash)
	}
}

// filter has one bit for each hash. Its length is a power of two.
type filter []uint64

func (f filter) add(hash uint64) { f[hash>>32&uint64(len(f)-1)] |= 1 << (hash & 63) }

func (f filter) bit(hash uint64) uint64 { return f[hash>>32&uint64(len(f)-1)] >> (hash & 63) & 1 }

// admitPortable returns a bit for each of up to 64 words that the filter has.
func admitPortable(f filter, words []Word) (admitted uint64) {
	for i := range words {
		admitted |= f.bit(words[i].Key) << (i & 63)
	}
	return admitted
}

func (p *Phrases) slot(hash uint64) *phraseNode {
	for i := hash >> 8; ; i++ {
		if node := &p.nodes[i&uint64(len(p.nodes)-1)]; node.hash == 0 || node.hash == hash {
			return node
		}
	}
}

func (p *Phrases) resize(size int) {
	old := p.nodes
	p.nodes, p.firstWords, p.openings = make([]phraseNode, size), make(filter, size/8), make(filter, size/16)
	for _, node := range old {
		if node.hash != 0 {
			*p.slot(node.hash) = node
			p.admit(&node, node.value != 0)
		}
	}
}

// Find appends every match in a Text's words to found, ordered by first word and then by length.
func (p *Phrases) Find(words []Word, found []PhraseMatch) []PhraseMatch {
	for from := 0; from < len(words) && p.used > 0; from += 64 {
		// Neither filter takes a branch for each word, which would be mispredicted.
		var opening uint64
		for rest := admit(p.firstWords, words[from:min(len(words), from+64)]); rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest)
			key, next := words[from+i].Key, words[min(from+i+1, len(words)-1)].Key
			opening |= (p.openings.bit(key) | p.openings.bit(Mix(key, next))) << (i & 63)
		}
		for ; opening != 0; opening &= opening - 1 {
			found = p.appendFrom(words, from+bits.TrailingZeros64(opening), found)
		}
	}
	return found
}

func (p *Phrases) appendFrom(words []Word, first int, found []PhraseMatch) []PhraseMatch {
	for last, hash := first, words[first].Key; ; hash = Mix(hash, words[last].Key) {
		node := p.slot(hash)
		if node.value != 0 {
			found = append(found, PhraseMatch{int32(first), int32(last), node.value})
		}
		if last++; !node.more || last == len(words) {
			return found
		}
	}
}
