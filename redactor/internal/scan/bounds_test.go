//go:build unix

package scan

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/redactor/internal/fence"
)

func TestScanKeepsWithinItsText(t *testing.T) {
	rng, page := rand.New(rand.NewPCG(3, 4)), fence.New(t)
	var text Text
	for size := range 200 {
		for _, sample := range []string{strings.Repeat("b", size), (randomText(rng) + strings.Repeat("é", size))[:size]} {
			for _, s := range page.AtEdges(sample) {
				checkAgainstReference(t, &text, s)
				require.Equal(t, FingerprintOf(sample), FingerprintOf(s))
			}
		}
	}
}

// The densest texts, with no more room than Reset and AppendStarts make.
func TestScanKeepsWithinItsBuffers(t *testing.T) {
	lower, blocks, words, offsets := fence.New(t), fence.New(t), fence.New(t), fence.New(t)
	set, bloom := NewSet("a .", true), filter{^uint64(0)}
	for size := range 300 {
		for _, unit := range []string{"a ", " a", "a中", "."} {
			s := strings.Repeat(unit, size)[:size]
			var plain Text
			plain.Reset(s)
			text := Text{
				Lower:  fence.Last[byte](lower, cap(plain.Lower)),
				Blocks: fence.Last[Block](blocks, cap(plain.Blocks)),
				Words:  fence.Last[Word](words, cap(plain.Words)),
			}
			text.Reset(s)
			require.Equal(t, plain.Words, text.Words)
			for from := 0; from < len(text.Words); from += 64 {
				some := text.Words[from:min(len(text.Words), from+64)]
				require.Equal(t, admitPortable(bloom, some), admit(bloom, some))
			}
			room := fence.Last[int32](offsets, size&^(BlockSize-1)+startSlack)
			require.True(t, slices.Equal(set.AppendStarts(nil, s), set.AppendStarts(room[:0], s)))
		}
	}
}
