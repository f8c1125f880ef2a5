package main

import (
	"log"
	"math/rand/v2"
	"unicode"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/names/feature"
	"github.com/scrim/scrim/redactor/internal/names/lexicon"
	"github.com/scrim/scrim/redactor/internal/names/network"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// margin handicaps a name that starts with word, so that the networks lean towards names: a leak costs more than
// a needless redaction. Korean needs more, as its only natural corpus is small and the rest leaves names unlabelled.
func margin(word string) float32 {
	if first, _ := utf8.DecodeRuneInString(word); unicode.Is(unicode.Hangul, first) {
		return 1.2
	}
	return 0.4
}

// noise changes a scanned text before it is learnt from.
type noise func(*scan.Text, *rand.Rand)

// forgetRareWords now and then hides a word from the lexicon, so that the
// network learns to read the context and spelling of words that are not in it.
func forgetRareWords(words *lexicon.Table) noise {
	const share, commonest = 0.05, 5
	return func(t *scan.Text, rng *rand.Rand) {
		for i := range t.Words {
			if rng.Float32() >= share {
				continue
			}
			e := lexicon.Entry(words.Get(t.Words[i].Key))
			if e.Frequency() < commonest-1 || e.Frequency() <= commonest && e.Capitals() >= 5 {
				t.Words[i].Key = rng.Uint64()
			}
		}
	}
}

// fit trains a network to maximise the likelihood of the labels that the texts allow.
func fit(extractor feature.Extractor, texts []text, epochs int, disturb noise) []byte {
	rng := rand.New(rand.NewPCG(1, 1))
	learner := learner{model: newModel(rng), rng: rng}
	var scanned scan.Text
	for epoch := range epochs {
		learner.words, learner.errors = 0, 0
		for done, i := range rng.Perm(len(texts)) {
			learner.pace = min(1, 1.5*(1-(float32(epoch)+float32(done)/float32(len(texts)))/float32(epochs)))
			if scanned.Reset(texts[i].Text); disturb != nil {
				disturb(&scanned, rng)
			}
			for started := extractor.Start(&scanned); started && extractor.Read(&learner.batch); {
				learner.learn(&texts[i], scanned.Words)
			}
		}
		log.Printf("epoch %d: %d candidates, mean error %.4f", epoch+1, learner.words, learner.errors/float64(learner.words))
	}
	return learner.model.quantize()
}

type learner struct {
	model *model
	rng   *rand.Rand
	// pace scales the learning rates, and falls to 0 as training ends.
	pace   float32
	words  int
	errors float64

	batch        feature.Batch
	passes       [feature.BatchSize]pass
	guess, truth [feature.BatchSize]network.Odds
}

// learn takes one step on the batch, whose candidates are among words.
func (l *learner) learn(t *text, words []scan.Word) {
	var previous span
	for i, candidate := range l.batch.Candidates[:l.batch.Len] {
		scores := l.model.forward(&l.batch.Features[i], &l.passes[i], l.rng)
		scores[network.BeginPerson] -= margin(t.Text[words[candidate.Word].Start:])
		l.guess[i] = scores.Odds()
		current := t.spanOf(words[candidate.Word])
		for label, allowed := range current.allowed(!candidate.StartsRun && current == previous) {
			l.truth[i][label] = l.guess[i][label] * allowed
		}
		previous = current
	}
	for _, odds := range [][]network.Odds{l.guess[:l.batch.Len], l.truth[:l.batch.Len]} {
		l.batch.Close(odds)
		network.Normalize(odds)
	}
	for i := range l.batch.Len {
		var gradient network.Scores
		var size float32
		for label := range gradient {
			gradient[label] = l.guess[i][label] - l.truth[i][label]
			size += max(gradient[label], -gradient[label])
		}
		const negligible = 0.002
		if size > negligible {
			l.model.backward(&l.passes[i], gradient, l.pace)
		}
		l.words++
		l.errors += float64(size)
	}
}
