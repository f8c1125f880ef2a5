package scan

import (
	"slices"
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

// SetOf returns the set of the given ASCII characters.
func SetOf(ascii string) *Set { return NewSet(ascii, false) }

// Digits is the ASCII digits.
var Digits = SetOf("0123456789")

// OneOf reports whether c is among a few members, too few to be worth a Set.
func OneOf(c byte, members string) bool {
	for i := range len(members) {
		if members[i] == c {
			return true
		}
	}
	return false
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

// HasAll reports whether every byte of s is in the set.
func (set *Set) HasAll(s string) bool { return set.Skip(s, 0) == len(s) }

// HasAny reports whether some byte of s is in the set.
func (set *Set) HasAny(s string) bool { return set.nextPortable(s, 0) < len(s) }

// Skip returns the offset of the first byte at or after pos that is outside the set.
func (set *Set) Skip(s string, pos int) int {
	for pos < len(s) && set.members[s[pos]] {
		pos++
	}
	return pos
}

// Next returns the offset of the first member in s at or after pos, or len(s).
func (set *Set) Next(s string, pos int) int { return next(set, s, pos) }

func (set *Set) nextPortable(s string, pos int) int {
	for pos < len(s) && !set.members[s[pos]] {
		pos++
	}
	return min(pos, len(s))
}

// AppendStarts appends the offset of every member in s that starts a character
// and is not in the middle of an ASCII word.
func (set *Set) AppendStarts(offsets []int32, s string) []int32 {
	pos := 0
	if Vectors && len(s) >= BlockSize {
		pos = len(s) &^ (BlockSize - 1)
		offsets = slices.Grow(offsets, pos+startSlack)
		offsets = offsets[:len(offsets)+startsVector(set, s[:pos], offsets[len(offsets):cap(offsets)])]
	}
	for pos = set.Next(s, pos); pos < len(s); pos = set.Next(s, pos+1) {
		if c := s[pos]; utf8.RuneStart(c) && (pos == 0 || !IsAlnum(c) || !IsAlnum(s[pos-1])) {
			offsets = append(offsets, int32(pos))
		}
	}
	return offsets
}

// startSlack lets the assembly write offsets in whole batches.
const startSlack = 8
