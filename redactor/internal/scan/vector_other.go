//go:build !amd64 || purego

package scan

// Vectors says whether the processor can run the assembly.
const Vectors = false

func classify(s string, text []byte, blocks []Block) uint64 { return classifyPortable(s, text, blocks) }

func listWords(lower []byte, blocks []Block, words []Word) int {
	return listWordsPortable(lower, blocks, words)
}

func admit(filter []uint64, words []Word) uint64 { return admitPortable(filter, words) }

func next(set *Set, s string, pos int) int { return set.nextPortable(s, pos) }

func startsVector(*Set, string, []int32) int { panic("scan: no vector instructions") }
