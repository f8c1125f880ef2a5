// Package lexicon holds the tagger's word tables. They are read in place from
// the bytes that the trainer wrote, so loading them costs nothing.
package lexicon

import (
	"encoding/binary"
	"math/bits"

	"github.com/scrim/scrim/redactor/internal/scan"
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
	tags := t.load(at)
	found := zeroLanes(tags ^ tag(key)*lanes)
	if found == 0 {
		if tags>>48 == 0 {
			return 0 // the bucket has room, so nothing overflowed from it
		}
		at = t.bucket(second(key))
		if found = zeroLanes(t.load(at) ^ tag(key)*lanes); found == 0 {
			return 0
		}
	}
	return t.load(at+tagBytes+bits.TrailingZeros64(found)>>4*t.width) & t.mask
}

func (t *Table) load(at int) uint64 { return binary.LittleEndian.Uint64(t.data[at : at+8]) }

// Prefetch asks the processor for the memory that Get will read for the keys of words.
func (t *Table) Prefetch(words []scan.Word) { prefetch(t, words) }

// PrefetchRare is Prefetch for a key that may well be in its second bucket, or in neither.
func (t *Table) PrefetchRare(key uint64) {
	prefetchBoth(&t.data[t.bucket(key)], &t.data[t.bucket(second(key))])
}

func (t *Table) bucket(key uint64) int { return int(key>>32*t.buckets>>32) * t.stride }

func second(key uint64) uint64 { return key * 0x9e3779b97f4a7c15 }

func tag(key uint64) uint64 { return max(key&0xffff, 1) }

// zeroLanes sets the top bit of the lowest 16-bit lane that is zero.
func zeroLanes(x uint64) uint64 { return (x - lanes) &^ x & (lanes << 15) }

// Item is a key and its value.
type Item struct{ Key, Value uint64 }

// Build returns the bytes of a table. Items come in order of importance, and the
// first are found soonest.
func Build(items []Item, width int) []byte {
	const itemsPerTenBuckets = 35
	data := make([]byte, (len(items)*10/itemsPerTenBuckets+1)*(tagBytes+slots*width)+padding)
	t := Open(data, width)
	buckets := make(map[int][]Item)
	for _, item := range items {
		t.place(buckets, item)
	}
	for at, bucket := range buckets {
		for slot, item := range bucket {
			binary.LittleEndian.PutUint16(data[at+2*slot:], uint16(tag(item.Key)))
			copy(data[at+tagBytes+slot*width:], binary.LittleEndian.AppendUint64(nil, item.Value)[:width])
		}
	}
	return data
}

// place puts item in one of its buckets. If both are full it moves another item
// on, but never a bucket's first, and gives up on some rare item after many moves.
func (t *Table) place(buckets map[int][]Item, item Item) {
	const maxMoves = 200
	at := t.bucket(item.Key)
	for move := range maxMoves {
		if len(buckets[at]) < slots {
			buckets[at] = append(buckets[at], item)
			return
		}
		if move > 0 {
			slot := 1 + (item.Key>>16+uint64(move))%(slots-1)
			item, buckets[at][slot] = buckets[at][slot], item
		}
		at ^= t.bucket(item.Key) ^ t.bucket(second(item.Key))
	}
}
