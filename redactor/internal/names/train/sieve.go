package main

import (
	"math"
	"math/rand/v2"

	"github.com/scrim/scrim/redactor/internal/names/feature"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// fitSieve trains a logistic model of whether a character is part of a name.
func fitSieve(texts []text) *feature.Sieve {
	const rate = 0.25
	// The log-odds that a score of 0 stands for.
	const bias = -2.8
	sieve := new(feature.Sieve)
	weights, squares := make([]float32, len(sieve)), make([]float32, len(sieve))
	var scanned scan.Text
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(texts)) {
		scanned.Reset(texts[i].Text)
		for j, word := range scanned.Words {
			kind := texts[i].spanOf(word).Type
			if !scanned.IsWide(int(word.Start)) || kind == "UNKNOWN" {
				continue
			}
			a, b, c, d, e := feature.SieveRows(scanned.Words, j)
			rows, score := [...]uint64{a, b, c, d, e}, float32(bias)
			for _, row := range rows {
				score += weights[row]
			}
			gradient := float32(1 / (1 + math.Exp(-float64(score))))
			if kind == "PERSON" {
				gradient--
			}
			for _, row := range rows {
				weights[row] -= rate * gradient * adapt(&squares[row], gradient*gradient, 0.1)
			}
		}
	}
	for row, weight := range weights {
		sieve[row] = byte(round(weight * feature.SieveScale))
	}
	return sieve
}
