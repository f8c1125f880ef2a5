//go:build !amd64 || purego

package scan

const vectors = false

func classify(text []byte, blocks []Block) { classifyPortable(text, blocks) }

func listWords(lower []byte, blocks []Block, words []Word) { listWordsPortable(lower, blocks, words) }

func nextVector(set *Set, s string, pos int) int { return set.nextPortable(s, pos) }

func masksVector(*Set, string, []uint64) { panic("scan: no vector instructions") }
