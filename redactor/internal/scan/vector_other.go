//go:build !amd64 || purego

package scan

// Vectors says whether the processor can run the assembly.
const Vectors = false

func admit(filter []uint64, words []Word) uint64 { return admitPortable(filter, words) }

func next(set *Set, s string, pos int) int { return set.nextPortable(s, pos) }

// These are never called, as Vectors is false.

func classifyVector(string, []byte, []Block) uint64 { panic(noVectors) }
func listWordsVector([]byte, []Block, []Word) int   { panic(noVectors) }
func startsVector(*Set, string, []int32) int        { panic(noVectors) }

const noVectors = "scan: no vector instructions"
