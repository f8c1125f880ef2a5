package otlp

import (
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.yaml.in/yaml/v3"

	"github.com/scrim/scrim/config"
)

const (
	email      = "ines.marlow@example.com"
	otherEmail = "tobias.wren@example.org"
	card       = 4929362668414299
)

func newWalker(tb testing.TB, settingsYAML string) *Walker {
	tb.Helper()
	var raw map[string]any
	require.NoError(tb, yaml.Unmarshal([]byte(settingsYAML), &raw))
	settings := config.Default()
	require.NoError(tb, confmap.NewFromStringMap(raw).Unmarshal(&settings))
	w, err := FromSettings(settings)
	require.NoError(tb, err)
	return w
}

// fill sets m from YAML.
func fill(tb testing.TB, m pcommon.Map, attributesYAML string) {
	tb.Helper()
	var raw map[string]any
	require.NoError(tb, yaml.Unmarshal([]byte(attributesYAML), &raw))
	require.NoError(tb, m.FromRaw(raw))
}

func newSpan() (ptrace.Traces, ptrace.Span) {
	td := ptrace.NewTraces()
	return td, td.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans().AppendEmpty()
}

func newLogs() (plog.Logs, plog.LogRecordSlice) {
	ld := plog.NewLogs()
	return ld, ld.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords()
}

func newPoints() (pmetric.Metrics, pmetric.NumberDataPointSlice) {
	md := pmetric.NewMetrics()
	metric := md.ResourceMetrics().AppendEmpty().ScopeMetrics().AppendEmpty().Metrics().AppendEmpty()
	return md, metric.SetEmptySum().DataPoints()
}

func keysOf(m pcommon.Map) []string {
	var keys []string
	for key := range m.All() {
		keys = append(keys, key)
	}
	return keys
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
