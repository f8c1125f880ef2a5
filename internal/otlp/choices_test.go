package otlp

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"go.opentelemetry.io/collector/pdata/pcommon"
)

func TestChoiceEventsThatCarryDeltas(t *testing.T) {
	type pieces [][2]string
	cut := pieces{{" to ines.mar", " to <EMAIL_ADDRESS>"}, {"low@exam", ""}, {"ple.com now", " now"}}
	for name, tc := range map[string]struct {
		shape, last string
		pieces      pieces
	}{
		"deltas":      {"{index: 0, delta: {content: %q}%s}", ", finish_reason: stop", cut},
		"messages":    {"{index: 0, message: {content: %q}%s}", ", finish_reason: stop", cut},
		"no reason":   {"{content: %q%s}", "", cut},
		"one answer":  {"{message: {content: %q}%s}", "", pieces{{"all is well", "all is well"}}},
		"two answers": {"{finish_reason: stop, content: %q%s}", "", pieces{{"ask " + email, "ask <EMAIL_ADDRESS>"}, {"ok then", "ok then"}}},
	} {
		t.Run(name, func(t *testing.T) {
			td, span := newSpan()
			ld, records := newLogs()
			var want []map[string]any
			for i, piece := range tc.pieces {
				last := ""
				if i == len(tc.pieces)-1 {
					last = tc.last
				}
				event, record, wanted := span.Events().AppendEmpty(), records.AppendEmpty(), pcommon.NewMap()
				event.SetName(choiceEvent)
				record.SetEventName(choiceEvent)
				record.SetSpanID(someSpan)
				fill(t, event.Attributes(), fmt.Sprintf(tc.shape, piece[0], last))
				event.Attributes().CopyTo(record.Body().SetEmptyMap())
				fill(t, wanted, fmt.Sprintf(tc.shape, piece[1], last))
				want = append(want, wanted.AsRaw())
			}
			w := newWalker(t, "{}")
			w.Traces(td, nil)
			w.Logs(ld, nil)
			for i := range want {
				assert.Equal(t, want[i], span.Events().At(i).Attributes().AsRaw())
				assert.Equal(t, want[i], records.At(i).Body().Map().AsRaw())
			}
		})
	}
}

func TestLoggedOllamaChunks(t *testing.T) {
	const shape = `{"model":"m","response":%q,"done":%t}`
	ld, records := newLogs()
	for i, piece := range []string{" to ines.mar", "low@example.com now", ""} {
		record := records.AppendEmpty()
		record.SetSpanID(someSpan)
		record.Body().SetStr(fmt.Sprintf(shape, piece, i == 2))
	}
	newWalker(t, "{}").Logs(ld, nil)
	for i, want := range []string{" to <EMAIL_ADDRESS>", " now", ""} {
		assert.Equal(t, fmt.Sprintf(shape, want, i == 2), records.At(i).Body().Str())
	}
}
