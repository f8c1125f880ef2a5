package names

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/scrim/scrim/redactor/internal/site"
)

func TestOtherUsesOfAWordOutvoteADoubtfulFinding(t *testing.T) {
	for _, c := range []struct {
		why, word         string
		score             float32
		inFavour, against int
		kept              bool
	}{
		{"alone", "Zorblatt", 0.6, 1, 0, true},
		{"outvoted", "Zorblatt", 0.7, 1, 2, false},
		{"as many in favour", "Zorblatt", 0.7, 3, 2, true},
		{"beyond doubt", "Zorblatt", 0.97, 1, 9, true},
		{"a given name that is also a word", "Rose", 0.6, 1, 9, true},
		{"a full name", "Zorblatt Quenby", 0.6, 1, 9, true},
	} {
		var in site.Input
		in.Reset(c.word)
		in.AddScored(byModel, 0, len(c.word), c.score)
		var v votes
		v.add(the, false)
		for i := range c.inFavour + c.against {
			v.add(in.Words[0].Key, i < c.inFavour)
		}
		v.review(&in, 0, DefaultThreshold)
		assert.Equal(t, c.kept, len(in.Matches) == 1, c.why)
	}
}
