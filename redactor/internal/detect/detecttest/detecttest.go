// Package detecttest runs tables of examples against all detectors together.
package detecttest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/scrim/scrim/redactor/internal/detect"
)

// Check takes texts in which «...» marks each value that must be found as
// entity, exactly, and no other value may be. "key⇒text" gives the text a key.
func Check(t *testing.T, entity string, examples ...string) {
	t.Helper()
	detector := new(detect.Detector)
	for _, example := range examples {
		key, want, ok := strings.Cut(example, "⇒")
		if !ok {
			key, want = "", example
		}
		text := strings.NewReplacer("«", "", "»", "").Replace(want)
		detector.Run(detector.Keys.Of(key).Key.For(text), text)
		assert.Equal(t, want, mark(detector, entity), "key %q", key)
	}
}

func mark(detector *detect.Detector, entity string) string {
	covered := make([]bool, len(detector.S)+1)
	for _, match := range detector.Matches {
		for i := match.Start; i < match.End && match.Rule.Entity.Name == entity; i++ {
			covered[i] = true
		}
	}
	var marked strings.Builder
	for i, inside := range covered {
		switch was := i > 0 && covered[i-1]; {
		case inside && !was:
			marked.WriteString("«")
		case was && !inside:
			marked.WriteString("»")
		}
		marked.WriteString(detector.S[i:min(i+1, len(detector.S))])
	}
	return marked.String()
}
