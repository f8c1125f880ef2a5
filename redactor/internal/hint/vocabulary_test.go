package hint

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/scrim/scrim/redactor/internal/scan"
)

func TestMaySayTurnsAwayNoKeyThatSays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	known, others := slices.Sorted(maps.Keys(lists)), strings.Fields("zorp 2 c v2 myPassword line1 internal 17")
	keys := slices.Sorted(maps.Keys(conventions))
	for i := range keys {
		if strings.HasSuffix(keys[i], ".") {
			keys[i] += "zorp"
		}
	}
	for range 50000 {
		key := ""
		for range 1 + random.IntN(3) {
			from := [][]string{known, others}[random.IntN(2)]
			key += from[random.IntN(len(from))] + string("_-."[random.IntN(3)])
		}
		keys = append(keys, key[:len(key)-1])
	}
	var reader Reader
	var text scan.Text
	for _, key := range keys {
		if text.Reset(key); reader.Of(key).Key.Says() {
			assert.True(t, reader.MaySay(&text, 0, len(text.Words)-1), key)
		}
	}
}
