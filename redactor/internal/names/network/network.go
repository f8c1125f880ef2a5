// Package network scores a word from its features, and turns the scores of a
// run of words into label probabilities. The model is one hidden layer over
// dense features, plus a linear part over hashed ones, with 8-bit weights.
package network

import "encoding/binary"

// The shape of a network.
const (
	Hidden      = 32
	LargeSlots  = 8
	LargeValues = 2048
	SmallSlots  = 24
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
	// MaxActivation caps a hidden unit, in real units.
	MaxActivation = 6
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

// evenBytes spreads four bytes over 16-bit lanes, so one addition sums four weights.
const evenBytes = 0x00ff_00ff_00ff_00ff

// Score returns the scores of the word that f describes.
func (n *Network) Score(f *Features) Scores {
	var rows [LargeSlots + SmallSlots]*[Hidden]byte
	for slot, value := range &f.Large {
		rows[slot] = (*[Hidden]byte)(n[LargeRow(slot, value)*Hidden:])
	}
	for slot, value := range &f.Small {
		rows[LargeSlots+slot] = (*[Hidden]byte)(n[SmallRow(slot, value)*Hidden:])
	}
	var even, odd uint32
	for slot, hash := range &f.Sparse {
		row := binary.LittleEndian.Uint32(n[sparseAt+SparseRow(slot, hash)*Outputs:])
		even += row & 0x00ff_00ff
		odd += row >> 8 & 0x00ff_00ff
	}
	dense := propagate(&rows, (*[Hidden * Outputs * 4]byte)(n[outputAt:]))

	var scores Scores
	for i, sum := range [Outputs]uint32{even & 0xffff, odd & 0xffff, even >> 16, odd >> 16} {
		scores[i] = float32(dense[i])*(1.0/DenseScale/OutputScale) + float32(int32(sum)-SparseSlots*Zero)*(1.0/SparseScale)
	}
	return scores
}

// propagate sums the rows, clips each sum and multiplies by the output layer.
func propagate(rows *[LargeSlots + SmallSlots]*[Hidden]byte, output *[Hidden * Outputs * 4]byte) [Outputs]int32 {
	var low, high int64
	for at := 0; at < Hidden; at += 8 {
		var all, odd uint64
		for _, row := range rows {
			weights := binary.LittleEndian.Uint64(row[at:])
			all += weights
			odd += weights >> 8 & evenBytes
		}
		sums := [2]uint64{all - odd<<8, odd}
		for i := range 8 {
			unit := min(max(int64(uint16(sums[i&1]>>(i>>1*16)))-int64(len(rows))*Zero, 0), MaxActivation*DenseScale)
			weights := output[(at+i)*16:]
			low += unit * int64(binary.LittleEndian.Uint64(weights))
			high += unit * int64(binary.LittleEndian.Uint64(weights[8:]))
		}
	}
	const half = 1 << 31 // undoes the borrow of a negative lower half
	return [Outputs]int32{int32(low), int32((low + half) >> 32), int32(high), int32((high + half) >> 32)}
}
