package scan

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// classifyPortable fills the ASCII classes of blocks, and text with s in lower case. The
// last block is in text already. high is 0 if all is ASCII. The assembly is tested against it.
func classifyPortable(s string, text []byte, blocks []Block) (high uint64) {
	copy(text, s)
	for i := range blocks {
		var b Block
		chunk := text[i*BlockSize:][:BlockSize]
		for j := 0; j < BlockSize; j += 8 {
			// One byte of lanes for each class, one bit of it for each of eight bytes.
			var lanes uint64
			for k, c := range chunk[j : j+8] {
				lanes |= byteLanes[c] << k
				chunk[j+k] = c | byte(byteLanes[c]>>(8*laneUpper))<<5
			}
			b.Word |= lanes >> (8 * laneWord) & 0xff << j
			b.Digit |= lanes >> (8 * laneDigit) & 0xff << j
			b.Upper |= lanes >> (8 * laneUpper) & 0xff << j
			b.High |= lanes >> (8 * laneHigh) & 0xff << j
			b.Token |= lanes >> (8 * laneToken) & 0xff << j
			b.Mark |= lanes >> (8 * laneMark) & 0xff << j
		}
		blocks[i], high = b, high|b.High
	}
	return high
}

const (
	laneWord = iota
	laneDigit
	laneUpper
	laneHigh
	laneToken
	laneMark
)

var byteLanes = func() (table [256]uint64) {
	for i := range table {
		c := byte(i)
		for lane, in := range []bool{
			laneWord:  IsAlnum(c),
			laneDigit: IsDigit(c),
			laneUpper: 'A' <= c && c <= 'Z',
			laneHigh:  c >= utf8.RuneSelf,
			laneToken: IsAlnum(c) || c == '_' || c == '-' || c == '+' || c == '/',
			laneMark:  c == '@' || c == ':' || c == '=',
		} {
			if in {
				table[i] |= 1 << (8 * lane)
			}
		}
	}
	return table
}()

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return c|0x20-'a' < 26 }

// IsAlnum reports whether c is an ASCII letter or digit.
func IsAlnum(c byte) bool { return IsDigit(c) || IsLetter(c) }

// IsSpace reports whether c is ASCII white space or a control character.
func IsSpace(c byte) bool { return c <= ' ' }

// IsWide reports whether r is of a script in which spaces do not end words
// (Chinese, Japanese, Thai) or particles cling to them (Korean). Each such
// character counts as a word, so a value that touches one has a boundary.
func IsWide(r rune) bool {
	switch {
	case r < 0x0e01:
		return false
	case 0x4e00 <= r && r <= 0x9fff, 0xac00 <= r && r <= 0xd7a3:
		return true
	}
	return r <= 0x0eff || 0x3041 <= r && r <= 0x30ff && r != '・' || r == '々' || 0x3131 <= r && r <= 0x318e ||
		0x3400 <= r && r <= 0x4dbf || 0xf900 <= r && r <= 0xfaff || 0xff66 <= r && r <= 0xff9f || 0x20000 <= r && r <= 0x323af
}

// IsWordRune reports whether r joins its neighbours into a word.
func IsWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return IsAlnum(byte(r))
	}
	if 0x2000 <= r && r < 0x2c00 || 0xfe00 <= r && r <= 0xfe0f || IsWide(r) { // symbols, emoji selectors
		return false
	}
	return unicode.IsLetter(r) || unicode.IsMark(r) || unicode.IsDigit(r)
}

// twoByteLower holds the lower case of each letter up to Arabic, and 0 for what is no part of a word.
var twoByteLower = func() (table [0x800]uint16) {
	for r := range rune(len(table)) {
		if IsWordRune(r) {
			table[r] = uint16(unicode.ToLower(r))
		}
	}
	return table
}()

func caseOf(r rune) (isWord bool, lower rune) {
	switch {
	case r < rune(len(twoByteLower)):
		return twoByteLower[r] != 0, rune(twoByteLower[r])
	case IsWordRune(r):
		return true, unicode.ToLower(r)
	}
	return false, r
}

// classifyRunes adds the characters outside ASCII to the classes.
func (t *Text) classifyRunes() {
	for i := range t.Blocks {
		b := &t.Blocks[i]
		for high := b.High; high != 0; {
			bit := bits.TrailingZeros64(high)
			pos := i*BlockSize + bit
			var r rune
			var size int
			// The library's decoder is a call for all but ASCII.
			switch c := (*[3]byte)(t.Lower[pos:]); {
			case c[0]-0xc2 <= 0xdf-0xc2 && c[1]&0xc0 == 0x80:
				r, size = rune(c[0]&0x1f)<<6|rune(c[1]&0x3f), 2
			case c[0]-0xe1 <= 0xec-0xe1 && c[1]&0xc0 == 0x80 && c[2]&0xc0 == 0x80:
				r, size = rune(c[0]&0x0f)<<12|rune(c[1]&0x3f)<<6|rune(c[2]&0x3f), 3
			default:
				r, size = utf8.DecodeRuneInString(t.S[pos:])
			}
			span := uint64(1)<<size - 1
			high &^= span << bit
			switch {
			case size == 1: // invalid, or the tail of the last block's character
				continue
			case IsWide(r):
				b.Wide, t.Any.Wide = b.Wide|1<<bit, 1
				t.Blocks[(pos+size-1)>>6].Last |= 1 << ((pos + size - 1) & 63)
			default:
				isWord, lower := caseOf(r)
				if !isWord {
					continue
				}
				if lower != r {
					b.Upper |= 1 << bit
					if utf8.RuneLen(lower) == size {
						utf8.EncodeRune(t.Lower[pos:], lower)
					}
				}
			}
			b.Word |= span << bit
			if bit+size > BlockSize {
				t.Blocks[i+1].Word |= span >> (BlockSize - bit)
			}
		}
	}
}
