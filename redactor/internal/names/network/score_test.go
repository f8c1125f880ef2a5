package network

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestFastScoreAgreesWithPortable(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	rng, data := rand.New(source), make([]byte, outputAt, Size)
	_, _ = source.Read(data)
	for len(data) < Size {
		data = binary.LittleEndian.AppendUint64(data, uint64(rng.Int64N(61)-30+(rng.Int64N(61)-30)<<32))
	}
	features := make([]Features, 1000)
	for i := range features {
		f := &features[i]
		for i := range f.Large {
			f.Large[i] = uint16(rng.Uint32())
		}
		_, _ = source.Read(f.Small[:])
		for i := range f.Sparse {
			f.Sparse[i] = rng.Uint64()
		}
	}
	fast, portable := make([]Odds, len(features)), make([]Odds, len(features))
	Open(data).Score(features, fast)
	Open(data).scorePortable(features, portable)
	require.Equal(t, portable, fast)
}

func TestExp(t *testing.T) {
	for sum := int32(-maxSum); sum <= maxSum; sum += 7 {
		require.InEpsilon(t, math.Exp(float64(sum)/sumScale), exp(sum), 0.01)
	}
}
