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
	opening      uint64 // what the filter made of the first 64 words
	seedStore    [2 * siftWords]seed
	unusualStore [siftWords]int32
}

// NewLatin returns an Extractor for Latin script.
func NewLatin(words *lexicon.Table, filter *lexicon.Filter) *Latin {
	return &Latin{reader: reader{Words: words}, Filter: filter}
}

// Start implements Extractor.
func (x *Latin) Start(t *scan.Text) bool {
	// Most attributes end here.
	if x.opening = x.Filter.Sift(t.S, t.Words[:min(len(t.Words), 64)], &startsLatin); x.opening == 0 && len(t.Words) <= 64 {
		return false
	}
	x.start(t)
	x.sifted = 0
	x.sift()
	return len(x.seeds) > 0 || x.sifted < len(t.Words) // and most log lines here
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
	size := min(word.Len(), 8)
	// head holds the first eight bytes from its low end, and tail the last eight up to its high end.
	spare := uint(64-8*size) & 63
	head := binary.LittleEndian.Uint64(t.Lower[word.Start:word.Start+8]) << spare >> spare
	tail := binary.LittleEndian.Uint64(t.Lower[int(word.End)-size:int(word.End)-size+8]) << spare

	// Slots are set one by one, since an array literal is built elsewhere and then copied.
	large, small, sparse := &f.Large, &f.Small, &f.Sparse
	e, cased := this.entry, this.cased
	large[0], large[1], large[2] = uint16(tail>>48*spread>>53), uint16(tail>>40*spread>>53), uint16(head&0xffffff*spread>>53)
	sparse[0], sparse[1] = pair(tail>>32, 1), pair(head&0xffffffff, 2)

	large[3] = e.Cluster()
	small[0], small[1], small[2], small[3] = cased|e.Kind(), cased|e.CaselessKind(), cased|e.Listing(), cased|e.Usage()&63
	small[4] = uint8(this.shape-Lower)<<5 | uint8(size-1)<<2 | e.Language()
	small[5], small[6] = cased|style&0x30|e.AnyCase()<<1|this.closes>>7, cased|style
	small[7] = e.Precedes()>>1<<3 | e.Person()>>1

	describeNeighbour(left, farLeft, this.unmarked(), (*[6]uint8)(small[8:]))
	small[14] = left.entry.Precedes()<<3 | farLeft.entry.Precedes()>>2<<1 | this.unmarked()
	describeNeighbour(right, farRight, right.unmarked(), (*[6]uint8)(small[15:]))
	small[21] = right.entry.Follows()<<3 | farRight.entry.Follows()>>2<<1 | right.unmarked()
	large[4], large[5], large[6], large[7] = farLeft.entry.Cluster(), left.entry.Cluster(), right.entry.Cluster(), farRight.entry.Cluster()

	small[22], small[23], small[24], small[25] = this.opens, this.closes, right.opens, farRight.opens
	small[26] = uint8(left.shape)<<4 | uint8(right.shape)
	small[27] = uint8(farLeft.shape)<<4 | farLeft.entry.Language()<<2 | farRight.entry.Language()

	before, after := pair(left.key, this.gap()), pair(right.key, right.gap())
	sparse[2], sparse[3] = pair(before, uint64(cased)), pair(after, uint64(cased)+4)
	sparse[4], sparse[5] = pair(farLeft.key, before), pair(after, farRight.key)
	sparse[6], sparse[7] = pair(farLeft.key, uint64(left.shape)), pair(farRight.key, uint64(right.shape)+16)
	sparse[8] = pair(this.gap()<<16|right.gap(), uint64(this.shape))
	if e != 0 {
		sparse[9], sparse[10], sparse[11] = pair(this.key, uint64(cased)+8), pair(before, this.key), pair(this.key, after)
	} else { // an unknown word is better described by its spelling
		sparse[9], sparse[10], sparse[11] = pair(head>>8&0xffffff, 3), pair(head>>24&0xffffff, 3), pair(tail>>32&0xffffff, 3)
	}
}

// describeNeighbour describes the two words on one side. unmarked is that of the gap to the nearer.
func describeNeighbour(near, far *token, unmarked uint8, out *[6]uint8) {
	e := near.entry
	out[0], out[1], out[2] = near.cased|e.Kind(), near.cased|e.Listing(), e.Usage()
	out[3], out[4], out[5] = near.cased|e.CaselessKind()&^8|unmarked<<3, near.closes, far.cased|far.entry.Kind()
}

// unmarked is 1 if only spaces come before the word.
func (k *token) unmarked() uint8 { return bit(k.opens == spaced) }
