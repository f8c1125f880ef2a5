// Package lexicon holds the tagger's word tables. They are read in place from
// the bytes that the trainer wrote, so loading them costs nothing.
package lexicon

import (
	"encoding/binary"
	"math/bits"
)

const (
	slots    = 4
	tagBytes = 2 * slots
	lanes    = 0x0001_0001_0001_0001
	// padding lets a value be read with one eight-byte load.
	padding = 8
)

// Table maps word keys to values of a few bytes. A key may be in either of two
// buckets, which keep only 16 bits of it: about one absent key in 10,000 gets
// another's value.
type Table struct {
	data          []byte
	width, stride int
	buckets, mask uint64
}

// Open returns the table in data, whose values are width bytes long.
func Open(data []byte, width int) Table {
	stride := tagBytes + slots*width
	return Table{data, width, stride, uint64((len(data) - padding) / stride), 1<<(8*width) - 1}
}

// Get returns the value of key, or 0.
func (t *Table) Get(key uint64) uint64 {
	at := t.bucket(key)
	tags := binary.LittleEndian.Uint64(t.data[at:])
	found := zeroLanes(tags ^ tag(key)*lanes)
	if found == 0 {
		if tags>>48 == 0 {
			return 0 // the bucket has room, so nothing overflowed from it
		}
		at = t.bucket(second(key))
		if found = zeroLanes(binary.LittleEndian.Uint64(t.data[at:]) ^ tag(key)*lanes); found == 0 {
			return 0
		}
	}
	return binary.LittleEndian.Uint64(t.data[at+tagBytes+bits.TrailingZeros64(found)>>4*t.width:]) & t.mask
}

func (t *Table) bucket(key uint64) int { return int(key>>32*t.buckets>>32) * t.stride }

func second(key uint64) uint64 { return key * 0x9e3779b97f4a7c15 }

func tag(key uint64) uint64 { return max(key&0xffff, 1) }

// zeroLanes sets the top bit of the lowest 16-bit lane that is zero.
func zeroLanes(x uint64) uint64 { return (x - lanes) &^ x & (lanes << 15) }

// Item is a key and its value.
type Item struct{ Key, Value uint64 }

// Build returns the bytes of a table. Items come in order of importance: the
// first are found soonest, and a few of the last may find no room.
func Build(items []Item, width int) []byte {
	const itemsPerTenBuckets = 34
	data := make([]byte, (len(items)*10/itemsPerTenBuckets+1)*(tagBytes+slots*width)+padding)
	t := Open(data, width)
	for _, item := range items {
		if t.Get(item.Key) == 0 && !t.put(t.bucket(item.Key), item) {
			t.put(t.bucket(second(item.Key)), item)
		}
	}
	return data
}

func (t *Table) put(at int, item Item) bool {
	free := zeroLanes(binary.LittleEndian.Uint64(t.data[at:]))
	if free == 0 {
		return false
	}
	slot := bits.TrailingZeros64(free) >> 4
	binary.LittleEndian.PutUint16(t.data[at+2*slot:], uint16(tag(item.Key)))
	copy(t.data[at+tagBytes+slot*t.width:], binary.LittleEndian.AppendUint64(nil, item.Value)[:t.width])
	return true
}

// Filter is a Bloom filter of word keys, small enough to stay in a core's own cache.
type Filter [1 << 17]byte

// Has reports whether key may have been added.
func (f *Filter) Has(key uint64) bool {
	at, want := f.place(key)
	return binary.LittleEndian.Uint64(f[at:])&want == want
}

// Add adds key.
func (f *Filter) Add(key uint64) {
	at, want := f.place(key)
	binary.LittleEndian.PutUint64(f[at:], binary.LittleEndian.Uint64(f[at:])|want)
}

func (f *Filter) place(key uint64) (at, want uint64) {
	return key >> 50 * 8, 1<<(key&63) | 1<<(key>>6&63) | 1<<(key>>12&63)
}
