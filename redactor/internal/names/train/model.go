package main

import (
	"encoding/binary"
	"math"
	"math/rand/v2"

	"github.com/scrim/scrim/redactor/internal/names/network"
)

const (
	denseRate  = 0.03
	sparseRate = 0.1
	outputRate = 0.002
	// The share of features hidden at each step, so that no single one is trusted too far.
	// Large features get twice the dense share.
	denseDropout  = 0.12
	sparseDropout = 0.3
)

const maxWeight = network.Zero - 1

// model is a network.Network with real weights. Each row has its own Adagrad step.
type model struct {
	dense  [network.DenseRows][network.Hidden]float32
	sparse [network.SparseRows]network.Scores
	output [network.Hidden]network.Scores

	denseSquares  [network.DenseRows]float32
	sparseSquares [network.SparseRows]float32
}

// pass is what backward needs from forward.
type pass struct {
	dense, sparse []int
	hidden        [network.Hidden]float32
}

func newModel(rng *rand.Rand) *model {
	m := new(model)
	for row := range m.dense {
		for unit := range network.Hidden {
			m.dense[row][unit] = float32(rng.NormFloat64()) * 0.01
		}
	}
	for unit := range m.output {
		for label := range network.Outputs {
			m.output[unit][label] = float32(rng.NormFloat64()) * 0.3
		}
	}
	return m
}

func (m *model) forward(f *network.Features, p *pass, rng *rand.Rand) (scores network.Scores) {
	p.dense, p.sparse = p.dense[:0], p.sparse[:0]
	keep := func(rows *[]int, row int, dropout float32) {
		if rng.Float32() >= dropout {
			*rows = append(*rows, row)
		}
	}
	for slot, value := range f.Large {
		keep(&p.dense, network.LargeRow(slot, value), 2*denseDropout)
	}
	for slot, value := range f.Small {
		keep(&p.dense, network.SmallRow(slot, value), denseDropout)
	}
	for slot, hash := range f.Sparse {
		keep(&p.sparse, network.SparseRow(slot, hash), sparseDropout)
	}

	clear(p.hidden[:])
	for _, row := range p.dense {
		for unit, weight := range &m.dense[row] {
			p.hidden[unit] += weight
		}
	}
	for unit, sum := range &p.hidden {
		p.hidden[unit] = max(sum, 0)
		for label := range scores {
			scores[label] += p.hidden[unit] * m.output[unit][label]
		}
	}
	for _, row := range p.sparse {
		for label := range scores {
			scores[label] += m.sparse[row][label]
		}
	}
	return scores
}

func (m *model) backward(p *pass, gradient network.Scores, pace float32) {
	var back [network.Hidden]float32
	var squares float32
	for unit, activation := range &p.hidden {
		if activation == 0 {
			continue
		}
		for label, g := range gradient {
			back[unit] += g * m.output[unit][label]
			m.output[unit][label] -= pace * outputRate * g * activation
		}
		squares += back[unit] * back[unit] / network.Hidden
	}
	for _, row := range p.dense {
		step, weights := pace*denseRate*adapt(&m.denseSquares[row], squares, 0.05), &m.dense[row]
		for unit, g := range &back {
			weights[unit] -= step * g
		}
	}
	squares = 0
	for _, g := range gradient {
		squares += g * g / 2
	}
	for _, row := range p.sparse {
		step := pace * sparseRate * adapt(&m.sparseSquares[row], squares, 0.3)
		for label, g := range gradient {
			m.sparse[row][label] -= step * g
		}
	}
}

// adapt adds to a row's sum of squared gradients, and returns its Adagrad step.
func adapt(sum *float32, squares, floor float32) float32 {
	*sum += squares
	return 1 / float32(math.Sqrt(float64(*sum+floor)))
}

// quantize stores each weight at its mean value under dropout.
func (m *model) quantize() []byte {
	data := make([]byte, 0, network.Size)
	for row := range m.dense {
		kept := float32(1 - denseDropout)
		if row < network.SmallRow(0, 0) {
			kept -= denseDropout
		}
		for _, weight := range m.dense[row] {
			data = append(data, byte(round(weight*kept*network.DenseScale)+network.Zero))
		}
	}
	for row := range m.sparse {
		for _, weight := range m.sparse[row] {
			data = append(data, byte(round(weight*(1-sparseDropout)*network.SparseScale)+network.Zero))
		}
	}
	for _, weights := range m.output {
		for label := 0; label < network.Outputs; label += 2 {
			packed := round(weights[label]*network.OutputScale) + round(weights[label+1]*network.OutputScale)<<32
			data = binary.LittleEndian.AppendUint64(data, uint64(packed))
		}
	}
	return data
}

func round(x float32) int64 { return int64(math.Round(float64(clip(x, -maxWeight, maxWeight)))) }

func clip(x, low, high float32) float32 { return min(max(x, low), high) }
