package scan

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"unsafe"
)

// Fingerprint stands for a text in a cache, which must not hold the text itself. It is keyed anew
// in each process, so that two texts have the same one with a chance of at most one in 2^64.
type Fingerprint struct{ Hi, Lo uint64 }

// LongestShort is the most bytes that FingerprintOfShort takes.
const LongestShort = 256

var (
	seeds     = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}
	lengthKey = rand.Uint64() | 1
	shortKeys = func() (keys [LongestShort / 16][2]uint64) {
		for i := range keys {
			keys[i] = [2]uint64{rand.Uint64(), rand.Uint64()}
		}
		return keys
	}()
)

// FingerprintOf returns the fingerprint of s.
func FingerprintOf(s string) Fingerprint {
	if len(s) <= LongestShort {
		return FingerprintOfShort(s)
	}
	return Fingerprint{hashLong(seeds[0], s), hashLong(seeds[1], s)}
}

// FingerprintOfShort is FingerprintOf for at most LongestShort bytes. It is UMAC's NH,
// a sum of keyed products, which on a key or a log line is quicker than maphash.
func FingerprintOfShort(s string) Fingerprint {
	n := len(s)
	var head, tail uint64
	switch {
	case n >= 8:
		head, tail = load64(s, max(n-16, 0)), load64(s, n-8)
	case n >= 4:
		head, tail = uint64(Load32(s, 0)), uint64(Load32(s, n-4))
	case n > 0:
		head, tail = uint64(s[0])<<8|uint64(s[n/2]), uint64(s[n-1])
	}
	hi, lo := product(head, tail, &shortKeys[len(shortKeys)-1])
	for pos := 0; pos < n-16; pos += 16 {
		termHi, termLo := product(load64(s, pos), load64(s, pos+8), &shortKeys[pos&(LongestShort-1)/16])
		var carry uint64
		lo, carry = bits.Add64(lo, termLo, 0)
		hi, _ = bits.Add64(hi, termHi, carry)
	}
	// Each half takes in the other, since tables are indexed by low bits.
	hi += uint64(n) * lengthKey
	lo += bits.RotateLeft64(hi, 32)
	return Fingerprint{hi + bits.RotateLeft64(lo, 29), lo}
}

func product(head, tail uint64, keys *[2]uint64) (hi, lo uint64) {
	return bits.Mul64(head+keys[0], tail+keys[1])
}

// load64 is Load64 without the check of bounds.
func load64(s string, pos int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), pos))[:])
}

// Load64 returns the eight bytes of s at pos as one number.
func Load64(s string, pos int) uint64 { return load64(s[pos:pos+8], 0) }

// Load32 is Load64 for four bytes.
func Load32(s string, pos int) uint32 {
	s = s[pos : pos+4]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}
