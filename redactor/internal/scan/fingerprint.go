package scan

import (
	"encoding/binary"
	"hash/maphash"
	"math/rand/v2"
	"unsafe"
)

// Fingerprint stands for a text in a cache, which must not hold the text
// itself. It is 128 bits, keyed anew in each process.
type Fingerprint struct{ Hi, Lo uint64 }

var (
	seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}
	// shortKeys has four for each length, so texts of different lengths are unrelated.
	shortKeys = func() (keys [65][4]uint64) {
		for i := range keys {
			keys[i] = [4]uint64{rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64()}
		}
		return keys
	}()
)

// FingerprintOf returns the fingerprint of s.
func FingerprintOf(s string) Fingerprint {
	n := len(s)
	if uint(n-1) >= uint(len(shortKeys)-1) {
		return Fingerprint{hashLong(seeds[0], s), hashLong(seeds[1], s)}
	}
	// On keys and labels, one keyed multiplication for each half and 16 bytes is several times quicker.
	keys := &shortKeys[n]
	hi, lo := keys[1], keys[3]
	var head, tail uint64
	switch {
	case n > 16:
		head, tail = load64(s, 0), load64(s, 8)
		hi, lo = fold(head^keys[0], tail^hi), fold(head^keys[2], tail^lo)
		for pos := 16; pos < n-16; pos += 16 {
			head, tail = load64(s, pos), load64(s, pos+8)
			hi, lo = fold(head^keys[0], tail^hi), fold(head^keys[2], tail^lo)
		}
		head, tail = load64(s, n-16), load64(s, n-8)
	case n >= 8:
		head, tail = load64(s, 0), load64(s, n-8)
	case n >= 4:
		head, tail = uint64(Load32(s, 0)), uint64(Load32(s, n-4))
	default:
		head, tail = uint64(s[0])<<8|uint64(s[n/2]), uint64(s[n-1])
	}
	return Fingerprint{fold(head^keys[0], tail^hi), fold(head^keys[2], tail^lo)}
}

// load64 returns the eight bytes of s at pos. It checks no bounds.
func load64(s string, pos int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), pos))[:])
}

// Load32 returns the four bytes of s at pos as one number.
func Load32(s string, pos int) uint32 {
	s = s[pos : pos+4]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}
