package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

func oneSpan(name string, attributes map[string]string) ptrace.Traces {
	traces := ptrace.NewTraces()
	span := traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans().AppendEmpty()
	span.SetName(name)
	for key, value := range attributes {
		span.Attributes().PutStr(key, value)
	}
	return traces
}

func TestDescribe(t *testing.T) {
	filler := strings.Repeat("é", 100)
	before := oneSpan("chat\x1b[2J", map[string]string{
		"a": `[{"card":4111111111111111,"n":1}]`, "b": filler + "\u202e\njo@example.com", "c": filler + "\u202e\njo@example.com", "d": "same",
	})
	after := oneSpan("chat\x1b[2J", map[string]string{
		"a": `[{"card":"<CREDIT_CARD>","n":1}]`, "b": filler + "\u202e\n<EMAIL_ADDRESS>", "c": filler + "\u202e\n<EMAIL_ADDRESS>", "d": "same",
	})
	assert.Equal(t, `
span chat\x1b[2J
  a[0].card
    - 4111111111111111
    + <CREDIT_CARD>
  b
    - …éééééééééééééééééééééééééééé\u202e\njo@example.com
    + …éééééééééééééééééééééééééééé\u202e\n<EMAIL_ADDRESS>

3 values changed in 1 spans; 1 are repeats and not shown.
`, describe(before, after))
}
