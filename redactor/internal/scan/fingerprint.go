package scan

import "hash/maphash"

// Fingerprint stands for a text in a cache, which must not hold the text
// itself. It is 128 bits, keyed anew in each process.
type Fingerprint struct{ Hi, Lo uint64 }

var seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// FingerprintOf returns the fingerprint of s.
func FingerprintOf(s string) Fingerprint {
	return Fingerprint{maphash.String(seeds[0], s), maphash.String(seeds[1], s)}
}
