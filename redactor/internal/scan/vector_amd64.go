//go:build !purego

package scan

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

// Vectors says whether the processor can run the assembly.
var Vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

func admit(filter []uint64, words []Word) uint64 {
	if Vectors {
		return admitVector(filter, words)
	}
	return admitPortable(filter, words)
}

// bitOffsets has, for each byte, the offsets of its bits, one in each byte.
//
//nolint:unused // the assembly reads it
var bitOffsets = func() (table [256][8]uint8) {
	for b := range table {
		for n, rest := 0, uint(b); rest != 0; n, rest = n+1, rest&(rest-1) {
			table[b][n] = uint8(bits.TrailingZeros(rest))
		}
	}
	return table
}()

// admitVector reads up to three entries past len(words), which must not be 0.
//
//go:noescape
func admitVector(filter []uint64, words []Word) (admitted uint64)

//go:noescape
func classifyVector(s string, text []byte, blocks []Block) (high uint64)

// listWordsVector reads one entry past len(blocks), and writes up to two past len(words).
//
//go:noescape
func listWordsVector(lower []byte, blocks []Block, words []Word) (count int)

// next checks Vectors itself, so that Set.Next is inlined.
//
//go:noescape
func next(set *Set, s string, pos int) int

// startsVector needs whole blocks, and room for len(s)+startSlack offsets.
//
//go:noescape
func startsVector(set *Set, s string, offsets []int32) (count int)
