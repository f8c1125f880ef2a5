package lexicon

import (
	"encoding/binary"

	"github.com/scrim/scrim/redactor/internal/scan"
)

const filterBits = 14

// Filter is a Bloom filter of the lower-case words that are worth a look-up in
// the Table. It is small enough to stay in a core's own cache.
type Filter [8 << filterBits]byte

// IsNotable reports whether key may have been given to AddNotable.
func (f *Filter) IsNotable(key uint64) bool {
	at, want := notablePlace(key)
	return binary.LittleEndian.Uint64(f[at:at+8])&want == want
}

// siftPortable is Sift, and what the assembly is tested against.
func (f *Filter) siftPortable(s string, words []scan.Word, firsts *[256]uint8) (found uint64) {
	for i := len(words) - 1; i >= 0; i-- {
		var notable uint8
		if f.IsNotable(words[i].Key) {
			notable = 1
		}
		found = found*2 + uint64((firsts[s[words[i].Start]]+notable)>>1)
	}
	return found
}

// Sift returns a bit for each of at most 64 words of s that is worth a look-up. The word's first byte
// decides: firsts has 0 for never, 1 for if the word is notable, and 2 for always. Every word of a text passes through here.
func (f *Filter) Sift(s string, words []scan.Word, firsts *[256]uint8) uint64 {
	return sift(f, s, words, firsts)
}

// AddNotable adds a word.
func (f *Filter) AddNotable(key uint64) {
	at, want := notablePlace(key)
	binary.LittleEndian.PutUint64(f[at:], binary.LittleEndian.Uint64(f[at:])|want)
}

func notablePlace(key uint64) (at, want uint64) {
	return key >> (64 - filterBits) * 8, 1<<(key&63) | 1<<(key>>6&63) | 1<<(key>>12&63)
}
