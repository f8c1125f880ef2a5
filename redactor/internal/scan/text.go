// Package scan makes the one pass over a text that every detector shares. It
// yields a bitmap for each class of byte and the list of words.
package scan

import "math/bits"

// BlockSize is the number of bytes that one Block describes.
const BlockSize = 64

// Block holds one bit per byte for each class. The assembly
// clears the last four fields with one store.
type Block struct {
	Word  uint64 // part of a word
	Digit uint64 // 0-9
	Upper uint64 // first byte of a capital letter, in any script
	High  uint64 // not ASCII
	Token uint64 // ASCII letter or digit, or one of _ - + /
	Mark  uint64 // one of @ : =
	Wide  uint64 // first byte of a character that is a word by itself; see IsWide
	First uint64 // first byte of a word
	Last  uint64 // last byte of a word
	// WordsBefore counts the words that start in earlier blocks.
	WordsBefore int
}

// Text is a scanned string. Reset reuses its memory.
type Text struct {
	S string
	// Lower is S in lower case, at the same offsets. At least BlockSize zero
	// bytes follow len(S), so that reads need no care near the end.
	Lower []byte
	// Blocks covers S and at least one byte more.
	Blocks []Block
	Words  []Word
	// Any has, for a few classes, a number that is not 0 if the text has such a byte.
	Any struct{ High, Wide uint64 }
}

// Reset scans s.
func (t *Text) Reset(s string) {
	whole := len(s) / BlockSize
	if cap(t.Lower) < (whole+2)*BlockSize {
		// The slack is for the assembly too, which reads one block ahead and works in batches of words.
		room := max(len(s), cap(t.Lower)*5/4)&^(BlockSize-1) + 2*BlockSize
		t.Lower, t.Blocks, t.Words = make([]byte, room), make([]Block, room/BlockSize), make([]Word, room/2)
	}
	t.S, t.Lower, t.Blocks = s, t.Lower[:(whole+2)*BlockSize], t.Blocks[:whole+1]
	tail := (*[2 * BlockSize]byte)(t.Lower[whole*BlockSize:])
	*tail = [2 * BlockSize]byte{}
	copy(tail[:], s[whole*BlockSize:])

	if t.Any.Wide = 0; Vectors {
		t.Any.High = classifyVector(s, t.Lower, t.Blocks)
	} else {
		t.Any.High = classifyPortable(s, t.Lower, t.Blocks)
	}
	if t.Any.High != 0 {
		t.classifyRunes()
	}
	if mostWords := len(s)/2 + 1; Vectors {
		t.Words = t.Words[:listWordsVector(t.Lower, t.Blocks, t.Words[:mostWords])]
	} else {
		t.Words = t.Words[:listWordsPortable(t.Lower, t.Blocks, t.Words[:mostWords])]
	}
}

// IsWord reports whether the byte at pos belongs to a word. pos may be -1 or len(S).
func (t *Text) IsWord(pos int) bool { return pos >= 0 && t.Blocks[pos>>6].Word>>(pos&63)&1 != 0 }

// IsUpper reports whether a capital letter starts at pos.
func (t *Text) IsUpper(pos int) bool { return t.Blocks[pos>>6].Upper>>(pos&63)&1 != 0 }

// IsWide reports whether a character that is a word by itself starts at pos.
func (t *Text) IsWide(pos int) bool { return t.Blocks[pos>>6].Wide>>(pos&63)&1 != 0 }

// Byte returns the byte at pos, or 0 outside the text.
func (t *Text) Byte(pos int) byte {
	if uint(pos) < uint(len(t.S)) {
		return t.S[pos]
	}
	return 0
}

// WordAt returns the index of the last word that starts at or before pos, or -1.
func (t *Text) WordAt(pos int) int {
	if pos < 0 {
		return -1
	}
	b := &t.Blocks[pos>>6]
	return b.WordsBefore + bits.OnesCount64(b.First<<(63-pos&63)) - 1
}

// NextDigit returns the offset of the first digit at or after pos, or len(S).
func (t *Text) NextDigit(pos int) int {
	for i := pos >> 6; i < len(t.Blocks); i, pos = i+1, (i+1)*BlockSize {
		if found := t.Blocks[i].Digit >> (pos & 63); found != 0 {
			return pos + bits.TrailingZeros64(found)
		}
	}
	return len(t.S)
}

// DigitsAt returns a bit for each digit among the 64 bytes from pos.
func (t *Text) DigitsAt(pos int) uint64 {
	digits := t.Blocks[pos>>6].Digit >> (pos & 63)
	if next := pos>>6 + 1; next < len(t.Blocks) {
		digits |= t.Blocks[next].Digit << 1 << (^pos & 63)
	}
	return digits
}

// MarksAt is DigitsAt for @, : and =.
func (t *Text) MarksAt(pos int) uint64 {
	marks := t.Blocks[pos>>6].Mark >> (pos & 63)
	if next := pos>>6 + 1; next < len(t.Blocks) {
		marks |= t.Blocks[next].Mark << 1 << (^pos & 63)
	}
	return marks
}

// HasDigit reports whether there is a digit from start to end, which may lie outside the text.
func (t *Text) HasDigit(start, end int) bool {
	for pos := max(start, 0); pos < end && pos>>6 < len(t.Blocks); pos = pos&^63 + BlockSize {
		if found := t.Blocks[pos>>6].Digit >> (pos & 63); found != 0 {
			return pos+bits.TrailingZeros64(found) < end
		}
	}
	return false
}

// HasUpper reports whether there is a capital letter from start to end.
func (t *Text) HasUpper(start, end int) bool {
	for pos := start; pos < end; pos = pos&^63 + BlockSize {
		if found := t.Blocks[pos>>6].Upper >> (pos & 63); found != 0 {
			return pos+bits.TrailingZeros64(found) < end
		}
	}
	return false
}

// DigitsEnd returns the offset of the first byte at or after pos that is no digit.
func (t *Text) DigitsEnd(pos int) int {
	for ; uint(pos>>6) < uint(len(t.Blocks)); pos = pos | 63 + 1 {
		if found := ^t.Blocks[pos>>6].Digit >> (pos & 63); found != 0 {
			return pos + bits.TrailingZeros64(found)
		}
	}
	return len(t.S)
}

// MinToken is the length from which AppendTokens reports a run.
const MinToken = 16

// Range is a part of a text.
type Range struct{ Start, End int }

// AppendTokens appends each run of MinToken or more Token bytes to tokens, which is empty.
func (t *Text) AppendTokens(tokens []Range) []Range {
	var last1, last2, last4, last8 uint64
	for i := range t.Blocks {
		// Each step doubles the length of the run that ends at a set bit, and carries in from the last block.
		run1 := t.Blocks[i].Token
		run2 := run1 & (run1<<1 | last1>>63)
		run4 := run2 & (run2<<2 | last2>>62)
		run8 := run4 & (run4<<4 | last4>>60)
		run16 := run8 & (run8<<8 | last8>>56)
		last1, last2, last4, last8 = run1, run2, run4, run8
		if run16 != 0 {
			tokens = t.appendTokensEndingAt(tokens, i*BlockSize, run16)
		}
	}
	return tokens
}

func (t *Text) appendTokensEndingAt(tokens []Range, base int, ends uint64) []Range {
	for ; ends != 0; ends &= ends + ends&-ends {
		if start := base + bits.TrailingZeros64(ends) - (MinToken - 1); len(tokens) == 0 || start >= tokens[len(tokens)-1].End {
			tokens = append(tokens, Range{start, t.TokenEnd(start)})
		}
	}
	return tokens
}

// TokenEnd returns the offset of the first byte at or after pos that is no Token byte.
func (t *Text) TokenEnd(pos int) int {
	for ; ; pos = pos | 63 + 1 { // the last block ends outside the text
		if found := ^t.Blocks[pos>>6].Token >> (pos & 63); found != 0 {
			return pos + bits.TrailingZeros64(found)
		}
	}
}
