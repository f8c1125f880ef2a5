package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/scrim/scrim/e2e/internal/rig"
)

// lanes is a running collector that passes every signal through pii_split.
type lanes struct {
	ports
	collector                    *rig.Collector
	sanitized, raw               rig.Inbox
	sanitizedBackend, rawBackend *rig.Backend
}

func startLanes(t *testing.T, more ...string) *lanes {
	l := &lanes{ports: newPorts()}
	l.sanitizedBackend, l.rawBackend = newBackend(t, l.sanitized.Add), newBackend(t, l.raw.Add)
	more = append(more, debugLog, rig.YAML(`
connectors::pii_split:
  sanitized: [traces/clean, logs/clean, metrics/clean]
  raw: [traces/raw, logs/raw, metrics/raw]
exporters: {otlp_http/clean: %s, otlp_http/raw: %s}`, l.sanitizedBackend.Exporter(), l.rawBackend.Exporter()))
	for _, signal := range []string{"traces", "logs", "metrics"} {
		more = append(more, rig.YAML(`
service::pipelines:
  %[1]s: {receivers: [otlp], exporters: [pii_split]}
  %[1]s/clean: {receivers: [pii_split], exporters: [otlp_http/clean]}
  %[1]s/raw: {receivers: [pii_split], exporters: [otlp_http/raw]}`, signal))
	}
	l.collector = start(t, l.config(more...))
	return l
}

func only(t *testing.T, inbox *rig.Inbox) rig.Request {
	t.Helper()
	requests := inbox.Take()
	require.Len(t, requests, 1)
	return requests[0]
}

func TestRawLaneGetsOnlyFlaggedSpansByDefault(t *testing.T) {
	t.Parallel()
	l := startLanes(t)
	flagged := generate(t, "traces", 1, 2, 100)
	traces, err := (&ptrace.ProtoUnmarshaler{}).UnmarshalTraces(flagged.Proto)
	require.NoError(t, err)
	traces.ResourceSpans().At(0).ScopeSpans().At(0).Spans().AppendEmpty().Attributes().PutStr(contactKey, "none given")
	mixed, err := (&ptrace.ProtoMarshaler{}).MarshalTraces(traces)
	require.NoError(t, err)

	require.NoError(t, rig.Request{Signal: "traces", Proto: mixed}.SendHTTP(l.http))
	assert.Equal(t, flagged, only(t, &l.raw))
	assert.Equal(t, map[uint64]string{0: "none given", 1: "<EMAIL_ADDRESS>", 2: "<EMAIL_ADDRESS>"}, contacts(t, only(t, &l.sanitized)))
}

func TestAFailingLaneTellsTheSenderAndMovesNothing(t *testing.T) {
	t.Parallel()
	l := startLanes(t)
	request := generate(t, "traces", 1, 2, 100)
	for _, failing := range []*rig.Backend{l.rawBackend, l.sanitizedBackend} {
		failing.Down()
		err := request.SendHTTP(l.http)
		require.ErrorContains(t, err, "503", "the sender must be told to retry")
		assert.False(t, holdsPlanted([]byte(err.Error())))
		for _, r := range l.sanitized.Take() {
			assert.False(t, holdsPlanted(r.Proto), "originals in the sanitized lane")
		}
		for _, r := range l.raw.Take() {
			assert.Equal(t, request, r, "anything but the originals in the raw lane")
		}
		require.NoError(t, failing.Up())
	}
	assert.False(t, holdsPlanted([]byte(l.collector.Log())))
}
