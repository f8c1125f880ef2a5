// Package network scores a word from its features, and turns the scores of a
// run of words into label probabilities. The model is one hidden layer over
// dense features, plus a linear part over hashed ones, with 8-bit weights.
package network

import "encoding/binary"

// The shape of a network.
const (
	Hidden      = 16
	LargeSlots  = 8
	LargeValues = 2048
	SmallSlots  = 28
	SmallValues = 256
	SparseSlots = 12
	SparseBits  = 17
	DenseRows   = LargeSlots*LargeValues + SmallSlots*SmallValues
	SparseRows  = 1 << SparseBits
)

// A stored weight is its real value times its scale, plus Zero.
const (
	DenseScale  = 64
	OutputScale = 48
	SparseScale = 24
	Zero        = 128
)

const (
	sparseAt = DenseRows * Hidden
	outputAt = sparseAt + SparseRows*Outputs
	// Size is the length of a Network in bytes.
	Size = outputAt + Hidden*Outputs*4
)

// Features describes one word in its context. Each slot has its own weights.
type Features struct {
	Large [LargeSlots]uint16 // each below LargeValues
	Small [SmallSlots]uint8
	// Sparse holds hashes, of which only the top bits count.
	Sparse [SparseSlots]uint64
}

// LargeRow returns the dense row of a value in one of the Large slots.
func LargeRow(slot int, value uint16) int { return slot*LargeValues + int(value%LargeValues) }

// SmallRow returns the dense row of a value in one of the Small slots.
func SmallRow(slot int, value uint8) int {
	return LargeSlots*LargeValues + slot*SmallValues + int(value)
}

// SparseRow returns the row of a hash in one of the Sparse slots.
func SparseRow(slot int, hash uint64) int { return int(hash>>(64-SparseBits)) ^ slot }

// Network is a trained model: dense rows, sparse rows, then the output layer as
// 32-bit integers packed two to an int64.
type Network [Size]byte

// A uint64 holds four 16-bit lanes, so one addition sums four weights.
const (
	eachLane  = 0x0001_0001_0001_0001
	evenBytes = 0xff * eachLane
)

// Score returns the scores of the word that f describes.
func (n *Network) Score(f *Features) Scores {
	var sums sums
	n.sum(f, &sums)
	var low, high int64
	for part, lanes := range &sums.hidden {
		// Each lane is offset so that its top bit says whether the unit is positive.
		lanes += (1<<15 - (LargeSlots+SmallSlots)*Zero) * eachLane
		positive := lanes & (eachLane << 15)
		lanes &= positive - positive>>15
		w := (*[7 * 16]byte)(n[outputAt+(part>>1*8+part&1)*16:]) // units of one part are two apart
		a, b, c, d := int64(uint16(lanes)), int64(uint16(lanes>>16)), int64(uint16(lanes>>32)), int64(lanes>>48)
		low += a*load(w[0:]) + b*load(w[32:]) + c*load(w[64:]) + d*load(w[96:])
		high += a*load(w[8:]) + b*load(w[40:]) + c*load(w[72:]) + d*load(w[104:])
	}
	const half = 1 << 31 // undoes the borrow of a negative lower half
	return Scores{
		join(low, sums.even), join((low+half)>>32, sums.odd),
		join(high, sums.even>>16), join((high+half)>>32, sums.odd>>16),
	}
}

// sums holds the sums of a word's rows, in 16-bit lanes.
type sums struct {
	// hidden has the even and the odd units of the first eight, then of the second eight.
	hidden [4]uint64
	// even and odd are of the sparse rows.
	even, odd uint64
}

// sumPortable is what the assembly is tested against.
func (n *Network) sumPortable(f *Features, out *sums) {
	var even, odd uint64
	for slot, hash := range &f.Sparse {
		at := sparseAt + SparseRow(slot, hash)&(SparseRows-1)*Outputs
		row := uint64(binary.LittleEndian.Uint32(n[at : at+4]))
		even += row & evenBytes
		odd += row >> 8 & evenBytes
	}
	var sum rowSum
	for slot, value := range &f.Large {
		sum = sum.plus(n, LargeRow(slot, value))
	}
	for slot, value := range &f.Small {
		sum = sum.plus(n, SmallRow(slot, value))
	}
	*out = sums{[4]uint64{sum.low - sum.lowOdd<<8, sum.lowOdd, sum.high - sum.highOdd<<8, sum.highOdd}, even, odd}
}

// rowSum adds dense rows eight bytes at a time. Taking the odd bytes' sums from the whole leaves the even bytes'.
type rowSum struct{ low, lowOdd, high, highOdd uint64 }

func (s rowSum) plus(n *Network, row int) rowSum {
	weights := (*[Hidden]byte)(n[row*Hidden : row*Hidden+Hidden])
	low, high := binary.LittleEndian.Uint64(weights[:]), binary.LittleEndian.Uint64(weights[8:])
	return rowSum{s.low + low, s.lowOdd + low>>8&evenBytes, s.high + high, s.highOdd + high>>8&evenBytes}
}

func load(b []byte) int64 { return int64(binary.LittleEndian.Uint64(b)) }

// join adds the dense part of a score, in the low 32 bits, to the sparse part, in the low 16.
func join(dense int64, sparse uint64) float32 {
	return float32(int32(dense))*(1.0/DenseScale/OutputScale) + float32(int32(uint16(sparse))-SparseSlots*Zero)*(1.0/SparseScale)
}
