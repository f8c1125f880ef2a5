package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/e2e/internal/rig"
)

// BenchmarkCollector reports what the collector process spends on 15 KB spans that do not repeat,
// from OTLP/HTTP in to OTLP/HTTP out, both protobuf and uncompressed. One iteration is a batch of 32.
// ns/op includes making the spans, so read the other figures:
//
//	go test ./e2e -run '^$' -bench Collector -benchtime 1000x
func BenchmarkCollector(b *testing.B) {
	const batch, size = 32, 15_000
	for _, variant := range []struct{ name, processors, pipeline string }{
		{"without_scrim", ``, ``},
		{"default", `pii_redaction: `, `pii_redaction`},
		{"without_names", `pii_redaction: {exclude_entities: [PERSON]}`, `pii_redaction`},
	} {
		b.Run(variant.name, func(b *testing.B) {
			backend, at := newBackend(b, func(rig.Request) {}), newPorts()
			start(b, at.config(rig.YAML(`
processors: {%s}
exporters: {otlp_http: %s}
service::pipelines::traces: {receivers: [otlp], processors: [%s], exporters: [otlp_http]}`,
				variant.processors, backend.Exporter(), variant.pipeline)))

			const cpuSeconds = "otelcol_process_cpu_seconds"
			require.NoError(b, generate(b, "traces", 1<<40, batch, size).SendHTTP(at.http)) // tables load on first use
			startup := at.ownMetric(b, cpuSeconds)
			var sent uint64
			var peak float64
			for b.Loop() {
				require.NoError(b, generate(b, "traces", sent+1, batch, size).SendHTTP(at.http))
				if sent%(100*batch) == 0 { // seldom, since answering costs the collector time too
					peak = max(peak, at.residentMB(b))
				}
				sent += batch
			}
			b.ReportMetric(float64(sent)/(at.ownMetric(b, cpuSeconds)-startup), "spans/CPU-s")
			b.ReportMetric(max(peak, at.residentMB(b)), "resident-MB")
		})
	}
}
