package main

import (
	"log"
	"math"
	"math/rand/v2"

	"github.com/scrim/scrim/redactor/internal/names/feature"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// fitSieve trains a logistic model of whether a character is part of a name.
func fitSieve(texts []text) *feature.Sieve {
	const (
		rate  = 0.25
		scale = 16
	)
	// lowestLogOdds is where the sieve turns a character away.
	lowestLogOdds := env("SIEVE", -3.2)
	sieve := new(feature.Sieve)
	weights, squares := make([]float32, len(sieve)), make([]float32, len(sieve))
	var scanned scan.Text
	var characters, passed int
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(texts)) {
		scanned.Reset(texts[i].Text)
		for j, word := range scanned.Words {
			kind := texts[i].spanOf(word).Type
			if !scanned.IsWide(int(word.Start)) || kind == "UNKNOWN" {
				continue
			}
			// Starting from the limit lets a character that was never seen pass.
			rows, score := feature.SieveRows(scanned.Words, j), lowestLogOdds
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
			if characters++; score >= lowestLogOdds {
				passed++
			}
		}
	}
	log.Printf("sieve: %d of %d characters pass", passed, characters)
	for row, weight := range weights {
		sieve[row] = byte(round(weight * scale))
	}
	return sieve
}
