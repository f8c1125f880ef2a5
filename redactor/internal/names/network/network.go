// Package network scores a word from its features, and turns the scores of a
// run of words into label probabilities. The model is one hidden layer over
// dense features, plus a linear part over hashed ones, with 8-bit weights.
package network

import (
	"encoding/binary"
	"math"
)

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

// Network is a trained model.
type Network struct {
	// rows holds dense rows, sparse rows, then the output layer as 32-bit integers packed two to an int64.
	rows   *[Size]byte
	output [Outputs][Hidden]int16
}

// Open returns the network in data, which holds Size bytes.
func Open(data []byte) *Network {
	n := &Network{rows: (*[Size]byte)(data)}
	for unit := range Hidden {
		for label := 0; label < Outputs; label += 2 {
			packed := load(data[outputAt+(unit*Outputs+label)*4:])
			n.output[label][unit], n.output[label+1][unit] = int16(packed), int16((packed+half)>>32)
		}
	}
	return n
}

const (
	// half undoes the borrow of a negative lower half.
	half      = 1 << 31
	denseZero = (LargeSlots + SmallSlots) * Zero
	// sumScale is the scale of a word's summed score, to which sparseShift brings the sparse part.
	sumScale    = DenseScale * OutputScale
	sparseShift = 7
)

var _ = [1]struct{}{}[sumScale^SparseScale<<sparseShift]

// A uint64 holds four 16-bit lanes, so one addition sums four weights.
const (
	eachLane  = 0x0001_0001_0001_0001
	evenBytes = 0xff * eachLane
)

// scorePortable is what the assembly is tested against.
func (n *Network) scorePortable(features []Features, odds []Odds) {
	for i := range features {
		low, high := n.dense(&features[i])
		even, odd := n.sparse(&features[i])
		odds[i] = Odds{join(low, even), join((low+half)>>32, odd), join(high, even>>16), join((high+half)>>32, odd>>16), 1}
	}
}

// sparse sums the sparse rows of the even labels and of the odd ones, in 16-bit lanes.
func (n *Network) sparse(f *Features) (even, odd uint64) {
	for slot, hash := range &f.Sparse {
		at := sparseAt + SparseRow(slot, hash)&(SparseRows-1)*Outputs
		row := uint64(binary.LittleEndian.Uint32(n.rows[at : at+4]))
		even += row & evenBytes
		odd += row >> 8 & evenBytes
	}
	return even, odd
}

// dense returns the output layer's sums, two to an int64.
func (n *Network) dense(f *Features) (low, high int64) {
	var sum rowSum
	for slot, value := range &f.Large {
		sum = sum.plus(n, LargeRow(slot, value))
	}
	for slot, value := range &f.Small {
		sum = sum.plus(n, SmallRow(slot, value))
	}
	// The even and the odd units of the first eight, then of the second eight.
	for part, lanes := range [...]uint64{sum.low - sum.lowOdd<<8, sum.lowOdd, sum.high - sum.highOdd<<8, sum.highOdd} {
		// Each lane is offset so that its top bit says whether the unit is positive.
		lanes += (1<<15 - denseZero) * eachLane
		positive := lanes & (eachLane << 15)
		lanes &= positive - positive>>15
		w := (*[7 * 16]byte)(n.rows[outputAt+(part>>1*8+part&1)*16:]) // units of one part are two apart
		a, b, c, d := int64(uint16(lanes)), int64(uint16(lanes>>16)), int64(uint16(lanes>>32)), int64(lanes>>48)
		low += a*load(w[0:]) + b*load(w[32:]) + c*load(w[64:]) + d*load(w[96:])
		high += a*load(w[8:]) + b*load(w[40:]) + c*load(w[72:]) + d*load(w[104:])
	}
	return low, high
}

// rowSum adds dense rows eight bytes at a time. Taking the odd bytes' sums from the whole leaves the even bytes'.
type rowSum struct{ low, lowOdd, high, highOdd uint64 }

func (s rowSum) plus(n *Network, row int) rowSum {
	weights := (*[Hidden]byte)(n.rows[row*Hidden : row*Hidden+Hidden])
	low, high := binary.LittleEndian.Uint64(weights[:]), binary.LittleEndian.Uint64(weights[8:])
	return rowSum{s.low + low, s.lowOdd + low>>8&evenBytes, s.high + high, s.highOdd + high>>8&evenBytes}
}

func load(b []byte) int64 { return int64(binary.LittleEndian.Uint64(b)) }

// join returns the weight for the dense part of a score, in the low 32 bits, and the sparse part, in the low 16.
func join(dense int64, sparse uint64) float32 {
	return exp(int32(dense) + (int32(uint16(sparse))-SparseSlots*Zero)<<sparseShift)
}

const (
	maxSum = 20 * sumScale
	// one is 1 in a float32's exponent, and floatOne is the bits of 1.0.
	one, floatOne = 1 << 23, 127 * one
	// powerPerSum is log2(e) * one / sumScale.
	powerPerSum = 14427 * one / 10000 / sumScale
	// bow, in 256ths, is how far a parabola from one power of two to the next hangs below a straight line.
	bow = 88
)

// exp is e to the sum/sumScale within 1%, for powers clipped to ±20.
func exp(sum int32) float32 {
	power := min(max(sum, -maxSum), maxSum) * powerPerSum
	fraction := power & (one - 1)
	return math.Float32frombits(uint32(power - (fraction>>12)*((one-fraction)>>12)*bow>>7 + floatOne))
}
