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
	shortKeys = func() (keys [129][4]uint64) {
		for i := range keys {
			keys[i] = [4]uint64{rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64()}
		}
		return keys
	}()
)

// FingerprintOf returns the fingerprint of s.
func FingerprintOf(s string) Fingerprint {
	n, b := len(s), unsafe.Slice(unsafe.StringData(s), len(s))
	if n >= len(shortKeys) || n == 0 {
		return Fingerprint{maphash.String(seeds[0], s), maphash.String(seeds[1], s)}
	}
	// On keys and labels, one keyed multiplication for each half and 16 bytes is several times quicker.
	keys := &shortKeys[n]
	hi, lo := keys[1], keys[3]
	var head, tail uint64
	switch {
	case n > 16:
		for rest := b; len(rest) > 16; rest = rest[16:] {
			head, tail = binary.LittleEndian.Uint64(rest), binary.LittleEndian.Uint64(rest[8:])
			hi, lo = Mix(head^keys[0], tail^hi), Mix(head^keys[2], tail^lo)
		}
		head, tail = binary.LittleEndian.Uint64(b[n-16:]), binary.LittleEndian.Uint64(b[n-8:])
	case n >= 8:
		head, tail = binary.LittleEndian.Uint64(b), binary.LittleEndian.Uint64(b[n-8:])
	case n >= 4:
		head, tail = uint64(binary.LittleEndian.Uint32(b)), uint64(binary.LittleEndian.Uint32(b[n-4:]))
	default:
		head, tail = uint64(b[0])<<8|uint64(b[n/2]), uint64(b[n-1])
	}
	return Fingerprint{Mix(head^keys[0], tail^hi), Mix(head^keys[2], tail^lo)}
}
