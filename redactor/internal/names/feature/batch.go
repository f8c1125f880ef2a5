package feature

import (
	"github.com/scrim/scrim/redactor/internal/names/network"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// Extractor reads the words of one family of scripts.
type Extractor interface {
	// Start prepares to read t from its first word. It is false if t surely has no candidate.
	Start(t *scan.Text) bool
	// Read fills b with the next candidates, and reports whether there were any.
	Read(b *Batch) bool
}

const (
	// maxRun is the most words in a run of candidates.
	maxRun = 48
	// BatchSize is the most candidates in a Batch.
	BatchSize = 2 * maxRun
)

// Batch holds whole runs of candidates: neighbouring words that one name could span.
// Each step is taken for a whole batch, so that its waits for memory overlap.
type Batch struct {
	Len        int
	Candidates [BatchSize]Candidate
	Features   [BatchSize]network.Features
}

// Candidate is a word that could be part of a name.
type Candidate struct {
	// Word is an index into the text's words.
	Word      int32
	StartsRun bool
}

func (b *Batch) hasRoom() bool { return b.Len+maxRun <= BatchSize }

// add appends a word of the run that starts at first, and returns the features to fill.
func (b *Batch) add(word, first int) *network.Features {
	b.Candidates[b.Len] = Candidate{int32(word), word == first}
	b.Len++
	return &b.Features[b.Len-1]
}

// Close rules out that an entity goes on from one run to the next.
func (b *Batch) Close(odds []network.Odds) {
	for i := range odds {
		goesOn := float32(1 - bit(b.Candidates[i].StartsRun))
		odds[i][network.InsidePerson] *= goesOn
		odds[i][network.InsideOther] *= goesOn
	}
}
