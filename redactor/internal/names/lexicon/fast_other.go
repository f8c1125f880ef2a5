//go:build !amd64 || purego

package lexicon

import "github.com/scrim/scrim/redactor/internal/scan"

func prefetch(*Table, []scan.Word) {}

func prefetchBoth(_, _ *byte) {}

func sift(f *Filter, s string, words []scan.Word, firsts *[256]uint8) uint64 {
	return f.siftPortable(s, words, firsts)
}
