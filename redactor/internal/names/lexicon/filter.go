package lexicon

import "encoding/binary"

const (
	notableBits  = 14
	ordinaryBits = 15
	ordinaryAt   = 8 << notableBits
)

// Filter spares most words a look-up in the Table, and is small enough to stay
// in a core's own cache. It holds a Bloom filter of the lower-case words that are
// worth one, and the tags of common capitalised words that are not.
type Filter [ordinaryAt + 2<<ordinaryBits]byte

// IsNotable reports whether key may have been given to AddNotable.
func (f *Filter) IsNotable(key uint64) bool {
	at, want := notablePlace(key)
	return binary.LittleEndian.Uint64(f[at:at+8])&want == want
}

// AddNotable adds a lower-case word that is worth a look-up.
func (f *Filter) AddNotable(key uint64) {
	at, want := notablePlace(key)
	binary.LittleEndian.PutUint64(f[at:], binary.LittleEndian.Uint64(f[at:])|want)
}

func notablePlace(key uint64) (at, want uint64) {
	return key >> (64 - notableBits) * 8, 1<<(key&63) | 1<<(key>>6&63) | 1<<(key>>12&63)
}

// IsOrdinary reports whether key was kept by AddOrdinary.
func (f *Filter) IsOrdinary(key uint64) bool {
	at := ordinaryPlace(key)
	return binary.LittleEndian.Uint16(f[at:at+2]) == uint16(key)
}

// AddOrdinary adds a capitalised word that is not worth a look-up, unless an earlier one has its place.
func (f *Filter) AddOrdinary(key uint64) {
	if at := ordinaryPlace(key); binary.LittleEndian.Uint16(f[at:]) == 0 {
		binary.LittleEndian.PutUint16(f[at:], uint16(key))
	}
}

func ordinaryPlace(key uint64) uint64 { return ordinaryAt + key>>(64-ordinaryBits)*2 }
