package scan

import (
	"math/bits"
	"unicode/utf8"
)

// Set is a set of bytes to search for.
type Set struct {
	// nibbles has, for each low nibble, one bit per ASCII high nibble.
	nibbles [16]byte
	high    uint32 // all ones if every byte outside ASCII is a member
	members [256]bool
}

// NewSet returns the set of the given ASCII characters and, if high is true,
// of all bytes outside ASCII.
func NewSet(ascii string, high bool) *Set {
	set := new(Set)
	for _, c := range []byte(ascii) {
		set.Add(c)
	}
	if high {
		set.Add(utf8.RuneSelf)
	}
	return set
}

// Add adds c to the set or, if c is outside ASCII, all such bytes.
func (set *Set) Add(c byte) {
	if c < utf8.RuneSelf {
		set.members[c] = true
		set.nibbles[c&15] |= 1 << (c >> 4)
	} else if set.high == 0 {
		set.high = ^uint32(0)
		for c := utf8.RuneSelf; c < len(set.members); c++ {
			set.members[c] = true
		}
	}
}

// Has reports whether c is in the set.
func (set *Set) Has(c byte) bool { return set.members[c] }

// Next returns the offset of the first member in s at or after pos, or len(s).
func (set *Set) Next(s string, pos int) int {
	if vectors && len(s) >= vectorSize {
		return nextVector(set, s, pos)
	}
	return set.nextPortable(s, pos)
}

const vectorSize = 32

func (set *Set) nextPortable(s string, pos int) int {
	for pos < len(s) && !set.members[s[pos]] {
		pos++
	}
	return min(pos, len(s))
}

// AppendAll appends the offset of every member in s. Where members are many,
// that is quicker than Next.
func (set *Set) AppendAll(offsets []int32, s string) []int32 {
	pos := 0
	for vectors && len(s)-pos >= BlockSize {
		var masks [16]uint64
		batch := masks[:min(len(masks), (len(s)-pos)/BlockSize)]
		masksVector(set, s[pos:], batch)
		for _, mask := range batch {
			for ; mask != 0; mask &= mask - 1 {
				offsets = append(offsets, int32(pos+bits.TrailingZeros64(mask)))
			}
			pos += BlockSize
		}
	}
	for pos = set.Next(s, pos); pos < len(s); pos = set.Next(s, pos+1) {
		offsets = append(offsets, int32(pos))
	}
	return offsets
}
