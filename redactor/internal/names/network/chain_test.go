package network

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNormalizeAgreesWithListingEveryLabelling(t *testing.T) {
	const words = 4
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		var run [words]Odds
		var weights, want [words][Outputs + 1]float64
		for i := range run {
			var scores Scores
			weights[i][None] = 1
			for label := range scores {
				scores[label] = float32(rng.NormFloat64() * 4)
				weights[i][label] = math.Exp(float64(scores[label]))
			}
			run[i] = scores.Odds()
		}

		var walk func(i, previous int, weight float64) float64
		walk = func(i, previous int, weight float64) (total float64) {
			if i == words {
				return weight
			}
			for label, w := range weights[i] {
				if inside := label == InsidePerson || label == InsideOther; !inside || previous == label || previous == label-1 {
					share := walk(i+1, label, weight*w)
					want[i][label] += share
					total += share
				}
			}
			return total
		}
		total := walk(0, None, 1)

		Normalize(run[:])
		for i := range run {
			for label := range run[i] {
				assert.InDelta(t, want[i][label]/total, run[i][label], 0.01)
			}
		}
	}
}

func TestNormalizeSurvivesExtremeScores(t *testing.T) {
	for _, scores := range []Scores{{90, 90, 90, 90}, {-90, 90, -90, 90}, {-90, -90, -90, -90}} {
		var run [100]Odds
		for i := range run {
			run[i] = scores.Odds()
		}
		Normalize(run[:])
		for _, o := range run {
			assert.InDelta(t, 1, o.Person()+o[BeginOther]+o[InsideOther]+o[None], 0.001)
		}
	}
}
