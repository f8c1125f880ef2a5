package feature

import (
	"encoding/binary"
	"math/bits"

	"github.com/scrim/scrim/redactor/internal/names/lexicon"
	"github.com/scrim/scrim/redactor/internal/names/network"
	"github.com/scrim/scrim/redactor/internal/scan"
)

const latinWindow = 2

// Latin is the Extractor for Latin script. It serves one goroutine.
type Latin struct {
	Words  *lexicon.Table
	Filter *lexicon.Filter

	tokens [network.MaxRun + 2*latinWindow]token

	// ahead has a bit for each notable word that Next has not come to, of the batch that ends at sifted.
	ahead  uint64
	sifted int
}

// Next implements Extractor.
func (x *Latin) Next(t *scan.Text, from int) (first, end int) {
	if from == 0 {
		x.ahead, x.sifted = 0, 0
	}
	for x.ahead != 0 || x.sifted < len(t.Words) {
		if x.ahead == 0 {
			x.sift(t)
			continue
		}
		i := x.sifted - batchWords + bits.TrailingZeros64(x.ahead)
		if x.ahead &= x.ahead - 1; i < from {
			continue
		}
		gate, entry := x.Gate(t, i)
		if gate == lexicon.Always {
			return x.grow(t, from, i)
		}
		if !entry.IsCue() {
			continue
		}
		if cued := afterCue(t, i); cued < len(t.Words) {
			if gate, _ := x.Gate(t, cued); gate != lexicon.Never {
				return x.grow(t, from, cued)
			}
		}
	}
	return 0, 0
}

const batchWords = 64

// sift finds the notable words of the next batch.
func (x *Latin) sift(t *scan.Text) {
	words := t.Words[x.sifted:min(len(t.Words), x.sifted+batchWords)]
	x.ahead, x.sifted = notable(t.S, words, x.Filter), x.sifted+batchWords
	var ordinary uint64
	for rest := x.ahead; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		ordinary |= uint64(bit(x.Filter.IsOrdinary(words[i].Key))) << (i & 63)
	}
	x.ahead &^= ordinary
	// The table is larger than a core's cache. Asked for together, its entries arrive together.
	for rest := x.ahead; rest != 0; rest &= rest - 1 {
		x.Words.Prefetch(words[bits.TrailingZeros64(rest)].Key)
	}
}

// notable is the loop that every word passes through. It has no branch on what
// the word is, and is kept apart so that it stays in registers.
//
//go:noinline
func notable(s string, words []scan.Word, filter *lexicon.Filter) (found uint64) {
	for i := len(words) - 1; i >= 0; i-- {
		found = found*2 + uint64((startsLatin[s[words[i].Start]]+bit(filter.IsNotable(words[i].Key)))>>1)
	}
	return found
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// afterCue returns the word that a cue announces, past the verb in "name is".
func afterCue(t *scan.Text, cue int) int {
	if cue+2 < len(t.Words) {
		switch w := t.Words[cue+1]; string(t.Lower[w.Start:w.End]) {
		case "is", "s", "was", "ist", "est", "es", "é", "er", "är", "you":
			return cue + 2
		}
	}
	return cue + 1
}

// Gate returns when word i is worth scoring, and its entry.
func (x *Latin) Gate(t *scan.Text, i int) (lexicon.Gate, lexicon.Entry) {
	shape, word := ShapeOf(t, i), t.Words[i]
	if shape < Lower || (shape == Lower || shape == Upper) && inIdentifier(t, word) {
		return lexicon.Never, 0
	}
	entry := lexicon.Entry(x.Words.Get(word.Key))
	switch {
	case shape == Title:
		return entry.CapitalGate(), entry
	case shape == Lower:
		return entry.LowerGate(), entry
	case shape == Pascal && entry == 0 && t.Lower[word.Start] != 'm': // but McAdoo
		return lexicon.BesideName, entry
	case shape == Pascal:
		return entry.CapitalGate(), entry
	case shape == Upper && word.Len() > 2:
		return max(entry.LowerGate(), lexicon.BesideName), entry
	}
	return lexicon.BesideName, entry
}

var (
	identifierBefore = scan.NewSet(`_/\@#$%<`, false)
	identifierAfter  = scan.NewSet(`_/\@(=[`, false)
)

// inIdentifier reports whether the word is a piece of a path, an address, a placeholder or code.
func inIdentifier(t *scan.Text, word scan.Word) bool {
	start, end := int(word.Start), int(word.End)
	before, after := t.Byte(start-1), t.Byte(end)
	return identifierBefore.Has(before) || identifierAfter.Has(after) ||
		before == '.' && t.IsWord(start-2) && t.IsWord(start-4) || after == '.' && t.Byte(end+1)-'a' < 26 && word.Len() > 2
}

// grow extends a run both ways from its seed, over the words that could belong to the same name.
func (x *Latin) grow(t *scan.Text, from, seed int) (first, end int) {
	const maxBefore, maxDoubtful = 4, 3
	for _, word := range t.Words[max(0, seed-latinWindow):min(len(t.Words), seed+latinWindow+2)] {
		x.Words.Prefetch(word.Key)
	}
	for first = seed; first > max(from, seed-maxBefore) && Joins(t, first); first-- {
		if gate, _ := x.Gate(t, first-1); gate == lexicon.Never {
			break
		}
	}
	limit := min(len(t.Words), first+network.MaxRun)
	for end = seed + 1; end < min(limit, seed+1+maxDoubtful) && Joins(t, end); end++ {
		gate, _ := x.Gate(t, end)
		if gate == lexicon.Never {
			break
		}
		if gate == lexicon.Always {
			seed = end
		}
	}
	return first, end
}

// Joins reports whether one name can hold word i and the word before it.
func Joins(t *scan.Text, i int) bool {
	switch t.Gap(i) {
	case " ", "-", "  ", "_":
		return true
	case "'", "’":
		return t.Words[i].Len() > 1
	case ".", ". ":
		return t.Words[i-1].Len() <= 2
	}
	return false
}

// Describe implements Extractor.
func (x *Latin) Describe(t *scan.Text, first int, out []network.Features) {
	tokens := x.tokens[:len(out)+2*latinWindow]
	readTokens(t, x.Words, first-latinWindow, tokens)
	style := styleBefore(t, int(t.Words[first].Start))
	for j := range out {
		describeWord(t, t.Words[first+j], (*[2*latinWindow + 1]token)(tokens[j:]), style, &out[j])
	}
}

// styleBefore describes the 64 bytes before pos in six bits: how freely they use capitals,
// how many of the marks of code they hold, and how much of them is words.
func styleBefore(t *scan.Text, pos int) uint8 {
	if pos < 3 {
		return 0
	}
	here, earlier, shift := &t.Blocks[pos>>6], &noBlock, uint(pos&63)
	if pos >= scan.BlockSize {
		earlier = &t.Blocks[pos>>6-1]
	}
	count := func(here, earlier uint64) int { return bits.OnesCount64(here<<1<<(63-shift) | earlier>>shift) }
	size, capitals := min(pos, scan.BlockSize), count(here.Upper, earlier.Upper)
	letters := 1 + min(capitals, 1)
	if capitals*8 > size+8 {
		letters++
	}
	marks := count(here.Token&^here.Word|here.Mark, earlier.Token&^earlier.Word|earlier.Mark)
	sparse := min((size-count(here.Word, earlier.Word))*7/(size+8), 3)
	return uint8(letters<<4 | min(marks, 3)<<2 | sparse)
}

var noBlock scan.Block

func describeWord(t *scan.Text, word scan.Word, window *[2*latinWindow + 1]token, style uint8, f *network.Features) {
	farLeft, left, this, right, farRight := &window[0], &window[1], &window[2], &window[3], &window[4]
	e, cased, size := this.entry, letterCase[this.shape&15], min(word.Len(), 8)
	// head holds the first eight bytes from its low end, and tail the last eight up to its high end.
	head := binary.LittleEndian.Uint64(t.Lower[word.Start:]) & (^uint64(0) >> (64 - 8*size))
	tail := binary.LittleEndian.Uint64(t.Lower[int(word.End)-size:]) << (64 - 8*size)

	f.Large = [...]uint16{
		farLeft.entry.Cluster(), left.entry.Cluster(), e.Cluster(), right.entry.Cluster(), farRight.entry.Cluster(),
		uint16(tail >> 48 * spread >> 53), uint16(tail >> 40 * spread >> 53), uint16(head & 0xffffff * spread >> 53),
	}
	f.Small = [...]uint8{
		cased<<6 | e.Person()<<2 | e.Entity()>>1,
		cased<<6 | e.AnyCase()<<3 | e.Entity(),
		cased<<6 | e.Given()<<3 | e.Surname(),
		cased<<6 | e.Capitals()<<3 | e.Frequency(),
		uint8(this.shape-Lower)<<5 | uint8(size-1)<<2 | e.Language(),
		cased<<6 | style&0x30 | e.AnyCase()<<1 | this.closes>>7,
		cased<<6 | style,
		left.personal(), left.listed(), left.ordinary(),
		right.personal(), right.listed(), right.ordinary(),
		farLeft.personal(), farRight.personal(),
		this.opens, this.closes, right.opens, right.closes,
		left.closes, farRight.opens,
		uint8(left.shape)<<4 | uint8(right.shape),
		uint8(farLeft.shape)<<4 | farLeft.entry.Language()<<2 | farRight.entry.Language(),
		left.linked(this), right.linked(right),
		left.entry.Precedes()<<3 | farLeft.entry.Precedes()>>2<<1 | this.unmarked(),
		right.entry.Follows()<<3 | farRight.entry.Follows()>>2<<1 | right.unmarked(),
		e.Precedes()>>1<<3 | e.Person()>>1,
	}
	before, after := pair(left.key, this.gap()), pair(right.key, right.gap())
	self := pair(this.key, uint64(cased))
	f.Sparse = [...]uint64{
		self, pair(before, this.key), pair(this.key, after),
		pair(before, uint64(cased)), pair(after, uint64(cased)+4),
		pair(farLeft.key, before), pair(after, farRight.key),
		pair(farLeft.key, uint64(left.shape)), pair(farRight.key, uint64(right.shape)+16),
		pair(tail>>32, 1), pair(head&0xffffffff, 2),
		pair(this.gap()<<16|right.gap(), uint64(this.shape)),
	}
	if e == 0 { // an unknown word is better described by its spelling
		f.Sparse[0], f.Sparse[1], f.Sparse[2] = pair(head>>8&0xffffff, 3), pair(head>>24&0xffffff, 3), pair(tail>>32&0xffffff, 3)
	}
}

func (k *token) personal() uint8 {
	return letterCase[k.shape&15]<<6 | k.entry.Person()<<2 | k.entry.Entity()>>1
}

func (k *token) listed() uint8 {
	return letterCase[k.shape&15]<<6 | k.entry.Given()<<3 | k.entry.Surname()
}

func (k *token) ordinary() uint8 {
	return k.entry.Language()<<6 | k.entry.Capitals()<<3 | k.entry.Frequency()
}

// linked is how much a neighbour looks like a name, together with whether only
// a space parts them. later is the one of the two that comes second.
func (k *token) linked(later *token) uint8 {
	return letterCase[k.shape&15]<<6 | k.entry.AnyCase()<<3 | k.entry.Entity()&6 | later.unmarked()
}

// unmarked is 1 if only spaces come before the word.
func (k *token) unmarked() uint8 {
	if k.opens == spaced {
		return 1
	}
	return 0
}
