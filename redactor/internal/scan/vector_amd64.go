//go:build !purego

package scan

import "golang.org/x/sys/cpu"

var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

func classify(text []byte, blocks []Block) {
	if vectors {
		classifyVector(text, blocks)
	} else {
		classifyPortable(text, blocks)
	}
}

func listWords(lower []byte, blocks []Block, words []Word) {
	if vectors {
		listWordsVector(lower, blocks, words)
	} else {
		listWordsPortable(lower, blocks, words)
	}
}

//go:noescape
func classifyVector(text []byte, blocks []Block)

// listWordsVector writes up to wordSlack entries past len(words).
//
//go:noescape
func listWordsVector(lower []byte, blocks []Block, words []Word)

// nextVector needs len(s) >= vectorSize.
//
//go:noescape
func nextVector(set *Set, s string, pos int) int

// masksVector fills one mask for each BlockSize bytes of s. masks must not be empty.
//
//go:noescape
func masksVector(set *Set, s string, masks []uint64)
