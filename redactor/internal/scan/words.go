package scan

import (
	"encoding/binary"
	"math/bits"
)

// Word is a run of letters and digits, or one wide character.
type Word struct {
	// Key is a hash of the word in lower case. The name models store it, so it
	// must not change without retraining them.
	Key        uint64
	Start, End int32
}

// Len returns the word's length in bytes.
func (w Word) Len() int { return int(w.End - w.Start) }

// Word returns the text of word i.
func (t *Text) Word(i int) string { return t.S[t.Words[i].Start:t.Words[i].End] }

// Gap returns the text between word i and the one before it, or the start of the text.
func (t *Text) Gap(i int) string {
	if i == 0 {
		return t.S[:t.Words[0].Start]
	}
	return t.S[t.Words[i-1].End:t.Words[i].Start]
}

// IsMixed reports whether a word from start to end has a wide character, both
// digits and letters or, after its first letter, a capital.
func (t *Text) IsMixed(start, end int) bool {
	for pos := start; pos < end; pos = pos&^63 + BlockSize {
		b := &t.Blocks[pos>>6]
		changes := b.Digit ^ b.Digit<<1 | 1 // a word that straddles two blocks may be
		if found := (b.Wide | (b.Upper|changes)&b.Word&^b.First) >> (pos & 63); found != 0 && pos+bits.TrailingZeros64(found) < end {
			return true
		}
	}
	return false
}

// listWordsPortable completes blocks from their Word and Wide bitmaps, fills words and returns their number.
func listWordsPortable(lower []byte, blocks []Block, words []Word) (count int) {
	var joined uint64 // 1 if the last block ended inside a word
	ended := 0
	for i := range blocks {
		b := &blocks[i]
		var nextJoins uint64
		if i+1 < len(blocks) {
			nextJoins = blocks[i+1].Word &^ blocks[i+1].Wide
		}
		b.Last |= b.Word &^ ((b.Word&^b.Wide)>>1 | nextJoins<<63)
		open := b.Word &^ b.Last
		b.First, b.WordsBefore, joined = b.Word&^(open<<1|joined), count, open>>63
		for m := b.First; m != 0; m &= m - 1 {
			words[count].Start = int32(i*BlockSize + bits.TrailingZeros64(m))
			count++
		}
		for m := b.Last; m != 0; m &= m - 1 {
			words[ended].End = int32(i*BlockSize + bits.TrailingZeros64(m) + 1)
			ended++
		}
	}
	for i := range words[:count] {
		words[i].Key = wordKey(lower[words[i].Start:], words[i].Len())
	}
	return count
}

const (
	keyA = 0x9e3779b97f4a7c15
	keyB = 0xd6e8feb86659fd93
)

// wordKey hashes the first n bytes of lower, which holds at least eight more.
func wordKey(lower []byte, n int) uint64 {
	mask := ^uint64(0) >> (64 - 8*min(n, 8))
	head := binary.LittleEndian.Uint64(lower) & mask
	tail := binary.LittleEndian.Uint64(lower[max(n-8, 0):]) & mask
	for i := 8; i < n-8; i += 8 {
		head = Mix(head, binary.LittleEndian.Uint64(lower[i:]))
	}
	return Mix(head, tail+uint64(n))
}

// Mix hashes two numbers into one.
func Mix(a, b uint64) uint64 { return fold(a^keyA, b^keyB) }

func fold(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

// KeyOf returns the Key of the first word in s, or 0. It allocates unless s is a short ASCII word.
func KeyOf(s string) uint64 {
	const short = 32
	var lower [short + 8]byte
	n := 0
	for ; n < min(len(s), short) && IsAlnum(s[n]); n++ {
		lower[n] = s[n] | 0x20 // which digits have too
	}
	if n > 0 && n == len(s) {
		return wordKey(lower[:], n)
	}
	var t Text
	if t.Reset(s); len(t.Words) == 0 {
		return 0
	}
	return t.Words[0].Key
}
