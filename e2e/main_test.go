package e2e

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/e2e/internal/rig"
)

const debugLog = "yaml:service::telemetry::logs::level: debug"

func TestMain(m *testing.M) {
	// A cold build takes minutes, so it happens before the tests' time limit starts.
	if _, err := rig.Binary(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(m.Run())
}

func start(tb testing.TB, setup rig.Setup) *rig.Collector {
	tb.Helper()
	// Looking at the binary tells the cache of `go test` that the result depends on it.
	binary, _ := rig.Binary()
	require.FileExists(tb, binary)
	collector, err := setup.Start()
	require.NoError(tb, err)
	tb.Cleanup(func() { _ = collector.End(syscall.SIGKILL) })
	return collector
}

func configs(configs ...string) rig.Setup { return rig.Setup{Configs: configs} }

func newBackend(tb testing.TB, receive func(rig.Request)) *rig.Backend {
	tb.Helper()
	backend, err := rig.NewBackend(receive)
	require.NoError(tb, err)
	tb.Cleanup(backend.Down)
	return backend
}

// ports are the loopback addresses of one collector.
type ports struct{ grpc, http, metrics string }

func newPorts() ports { return ports{rig.FreeAddr(), rig.FreeAddr(), rig.FreeAddr()} }

// config defines the otlp receiver and serves the collector's own metrics.
func (p ports) config(more ...string) rig.Setup {
	receiver := rig.YAML(`receivers::otlp::protocols: {grpc: {endpoint: %q}, http: {endpoint: %q}}`, p.grpc, p.http)
	return configs(append(more, receiver, rig.OwnMetrics(p.metrics))...)
}

func get(tb testing.TB, url string) string {
	tb.Helper()
	req, err := http.NewRequest(http.MethodGet, url, nil)
	require.NoError(tb, err)
	body, err := rig.Do(req)
	require.NoError(tb, err)
	return string(body)
}

func (p ports) ownMetrics(tb testing.TB) string { return get(tb, "http://"+p.metrics+"/metrics") }

// ownMetric returns the first sample of the metric whose name starts with prefix.
func (p ports) ownMetric(tb testing.TB, prefix string) float64 {
	tb.Helper()
	sample := regexp.MustCompile(`(?m)^` + prefix + `.* (\S+)$`).FindStringSubmatch(p.ownMetrics(tb))
	require.NotNil(tb, sample, "no metric %s", prefix)
	value, err := strconv.ParseFloat(sample[1], 64)
	require.NoError(tb, err)
	return value
}

func (p ports) residentMB(tb testing.TB) float64 {
	return p.ownMetric(tb, "otelcol_process_memory_rss") / 1e6
}

// screenAll is a config that passes every signal through pii_redaction to backend.
func screenAll(backend *rig.Backend) string {
	return rig.YAML(`
processors: {pii_redaction: }
exporters: {otlp_http: %s}
service::pipelines:
  traces:  {receivers: [otlp], processors: [pii_redaction], exporters: [otlp_http]}
  logs:    {receivers: [otlp], processors: [pii_redaction], exporters: [otlp_http]}
  metrics: {receivers: [otlp], processors: [pii_redaction], exporters: [otlp_http]}`, backend.Exporter())
}
