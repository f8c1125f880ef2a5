package workload

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A value that came twice would be answered from Scrim's cache, and flatter its rate.
func TestLongValuesDoNotRepeat(t *testing.T) {
	text, err := LoadText(nil, "en", 500_000)
	require.NoError(t, err)
	workloads := map[string][]Batch{"prompts": Prompts(text), "log lines": LogLines(200_000), "contacts": Contacts(50_000)}
	for _, kind := range HostileKinds {
		workloads[kind.Name] = kind.Batches(1000, 20_000)
	}
	for name, batches := range workloads {
		seen := map[string]bool{}
		for _, batch := range batches {
			for _, value := range batch.Values {
				if len(value) > 80 { // longer than a model's name or an empty answer
					require.False(t, seen[value], name)
					seen[value] = true
				}
			}
		}
		assert.NotEmpty(t, seen, name)
	}
}

func TestGeneratedTextIsTheSameEachRun(t *testing.T) {
	for _, language := range Languages {
		assert.Equal(t, generate(language, 5000), generate(language, 5000))
	}
}
