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
	reader
	Filter *lexicon.Filter

	// seeds are those not yet come to, of the words before sifted.
	seeds        []seed
	sifted       int
	seedStore    [2 * siftWords]seed
	unusualStore [siftWords]int32
}

// NewLatin returns an Extractor for Latin script.
func NewLatin(words *lexicon.Table, filter *lexicon.Filter) *Latin {
	return &Latin{reader: reader{Words: words}, Filter: filter}
}

// Start implements Extractor.
func (x *Latin) Start(t *scan.Text) {
	x.start(t)
	x.seeds, x.sifted = nil, 0
}

// Read implements Extractor.
func (x *Latin) Read(b *Batch) bool {
	for b.Len = 0; b.hasRoom(); {
		first, end := x.nextRun()
		if first == end {
			break
		}
		for i := first - latinWindow; i < end+latinWindow; i++ {
			x.token(i)
		}
		style := styleBefore(x.text, int(x.text.Words[first].Start))
		for i := first; i < end; i++ {
			x.describe(i, style, b.add(i, first))
		}
	}
	return b.Len > 0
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

func (x *Latin) describe(i int, style uint8, f *network.Features) {
	t, word := x.text, x.text.Words[i]
	farLeft, left, this, right, farRight := x.known(i-2), x.known(i-1), x.known(i), x.known(i+1), x.known(i+2)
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
