package e2e

import (
	"debug/buildinfo"
	"flag"
	"regexp"
	"runtime/debug"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/e2e/internal/rig"
)

var soakFor = flag.Duration("soak", 0, "run TestSoak for this long")

// memoryGauge names the metric that has to stay flat. The race detector keeps records of its
// own outside Go's heap, and they grow, so with it only the memory of the Go runtime counts.
func memoryGauge(t *testing.T) string {
	binary, err := rig.Binary()
	require.NoError(t, err)
	build, err := buildinfo.ReadFile(binary)
	require.NoError(t, err)
	if slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return "otelcol_process_runtime_total_sys_memory_bytes"
	}
	return "otelcol_process_memory_rss"
}

// TestSoak keeps one collector under load while its config reloads and its backends fail.
func TestSoak(t *testing.T) {
	if *soakFor == 0 {
		t.Skip("run it with `make soak`")
	}
	books := &ledger{tb: t}
	sanitized, raw := newBackend(t, books.arrive), newBackend(t, func(rig.Request) {})
	at := newPorts()
	// The Collector itself keeps its log sampler, half a megabyte, at each reload. Unsampled, the log is also complete.
	setup := at.config(debugLog, "yaml:service::telemetry::logs::sampling::enabled: false", rig.YAML(`
processors:
  memory_limiter: {check_interval: 1s, limit_mib: 2048}
  pii_redaction: {operators: {DEFAULT: {type: number}}}
connectors: {pii_split: {sanitized: [traces/sanitized], raw: [traces/raw]}}
exporters: {otlp_http: %s, otlp_http/raw: %s}
service::pipelines:
  logs: {receivers: [otlp], processors: [memory_limiter, pii_redaction], exporters: [otlp_http]}
  traces: {receivers: [otlp], processors: [memory_limiter], exporters: [pii_split]}
  traces/sanitized: {receivers: [pii_split], exporters: [otlp_http]}
  traces/raw: {receivers: [pii_split], exporters: [otlp_http/raw]}`, sanitized.Exporter(), raw.Exporter()))

	// finish stops the load and counts the goroutines that are left.
	finish := func(collector *rig.Collector, stop func()) int {
		stop()
		sanitized.Down() // closes the exporters' idle connections, each of which has goroutines
		raw.Down()
		time.Sleep(time.Second)
		_ = collector.End(syscall.SIGQUIT) // Go prints every goroutine and exits with an error
		require.NoError(t, sanitized.Up())
		require.NoError(t, raw.Up())
		return len(regexp.MustCompile(`(?m)^goroutine \d+ `).FindAllString(collector.Log(), -1))
	}

	fresh := start(t, setup)
	stop := books.send(at, "traces", "logs")
	books.awaitMore(1000)
	goroutinesFresh := finish(fresh, stop)
	books.inFlight.Clear()

	collector := start(t, setup)
	stop = books.send(at, "traces", "logs")
	measure := memoryGauge(t)
	var memory []float64
	for end := time.Now().Add(*soakFor); time.Now().Before(end) || len(memory) < 3; {
		time.Sleep(3 * time.Second)
		books.awaitMore(100)
		memory = append(memory, at.ownMetric(t, measure)/1e6)
		require.False(t, holdsPlanted([]byte(at.ownMetrics(t))), "a planted value is in the collector's metrics")

		failing := []*rig.Backend{sanitized, raw}[len(memory)%2]
		failing.Down()
		time.Sleep(500 * time.Millisecond)
		require.NoError(t, failing.Up())
		books.awaitMore(100)
		require.NoError(t, collector.Reload())
	}
	goroutines := finish(collector, stop)

	books.check()
	assert.False(t, holdsPlanted([]byte(collector.Log())), "a planted value is in the log")
	assert.Empty(t, regexp.MustCompile(`(?s)WARNING: DATA RACE.*?={18}`).FindString(collector.Log()))

	third := len(memory) / 3
	early, late := slices.Max(memory[:third]), slices.Max(memory[len(memory)-third:])
	t.Logf("%d reloads; peak memory %.0f MB in the first third and %.0f MB in the last; %d goroutines, %d in a fresh collector",
		len(memory), early, late, goroutines, goroutinesFresh)
	assert.LessOrEqual(t, late, early*1.1+16, "memory grows: %.0f", memory)
	require.Positive(t, goroutinesFresh)
	assert.LessOrEqual(t, goroutines, goroutinesFresh+5, "goroutines leak")
}
