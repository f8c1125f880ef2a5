//go:build !amd64 || purego

package lexicon

func prefetch(*byte) {}
