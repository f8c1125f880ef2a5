package network

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestFastSumAgreesWithPortable(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	rng, n := rand.New(source), new(Network)
	_, _ = source.Read(n[:])
	for range 1000 {
		var f Features
		for i := range f.Large {
			f.Large[i] = uint16(rng.Uint32())
		}
		_, _ = source.Read(f.Small[:])
		for i := range f.Sparse {
			f.Sparse[i] = rng.Uint64()
		}
		var fast, portable sums
		n.sum(&f, &fast)
		n.sumPortable(&f, &portable)
		require.Equal(t, portable, fast)
	}
}
