package converter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap"

	"github.com/scrim/scrim/converter"
)

func convert(t *testing.T, yaml string) error {
	t.Helper()
	retrieved, err := confmap.NewRetrievedFromYAML([]byte(yaml))
	require.NoError(t, err)
	conf, err := retrieved.AsConf()
	require.NoError(t, err)
	before := conf.ToStringMap()
	err = converter.NewFactory().Create(confmap.ConverterSettings{}).Convert(t.Context(), conf)
	assert.Equal(t, before, conf.ToStringMap(), "the converter changed the config")
	return err
}

// The graphs that the shipped collector can build are tested on the binary, in e2e.
// These use components from other builds, or shapes that the Collector goes on to refuse.
func TestGraphs(t *testing.T) {
	tests := []struct{ name, yaml, want string }{
		{"empty", ``, ""},
		{"only the API extension", `
extensions: {pii_api: }
service::pipelines:
  traces: {receivers: [otlp], exporters: [file]}`, ""},
		{"null pipeline", `
processors: {pii_redaction: }
service::pipelines:
  logs:
  traces: {receivers: [otlp], processors: [pii_redaction], exporters: [file]}`, ""},
		{"metrics made from screened spans", `
processors: {pii_redaction: }
connectors: {spanmetrics: }
service::pipelines:
  traces: {receivers: [otlp], processors: [pii_redaction], exporters: [file, spanmetrics]}
  metrics: {receivers: [spanmetrics], exporters: [prometheus]}`, ""},
		{"metrics made from raw spans", `
processors: {pii_redaction: }
connectors: {spanmetrics: }
service::pipelines:
  traces: {receivers: [otlp], processors: [pii_redaction], exporters: [file]}
  traces/count: {receivers: [otlp], exporters: [spanmetrics]}
  metrics: {receivers: [spanmetrics], exporters: [prometheus]}`,
			"otlp -> traces/count -> spanmetrics -> metrics -> prometheus"},
		{"metrics made from a raw lane", `
connectors: {spanmetrics: , pii_split: {sanitized: [traces/clean], raw: [traces/raw]}}
service::pipelines:
  traces: {receivers: [otlp], exporters: [pii_split]}
  traces/clean: {receivers: [pii_split], exporters: [file]}
  traces/raw: {receivers: [pii_split], exporters: [spanmetrics]}
  metrics: {receivers: [spanmetrics], exporters: [prometheus]}`,
			"otlp -> traces -> pii_split -> traces/raw -> spanmetrics -> metrics -> prometheus"},
		{"a route round the processor", `
processors: {pii_redaction: }
connectors: {routing: {default_pipelines: [logs/other]}}
service::pipelines:
  logs: {receivers: [filelog], exporters: [routing]}
  logs/app: {receivers: [routing], processors: [pii_redaction], exporters: [file]}
  logs/other: {receivers: [routing], exporters: [file]}`,
			"filelog -> logs -> routing -> logs/other -> file"},
		{"a cycle", `
processors: {pii_redaction: }
connectors: {forward/a: , forward/b: }
service::pipelines:
  logs: {receivers: [otlp], processors: [pii_redaction], exporters: [file]}
  traces/a: {receivers: [otlp, forward/b], exporters: [forward/a]}
  traces/b: {receivers: [forward/a], exporters: [forward/b, file]}`,
			"otlp -> traces/a -> forward/a -> traces/b -> file"},
		{"contrib's processor is not Scrim", `
processors: {pii_redaction: , redaction: }
service::pipelines:
  logs: {receivers: [otlp], processors: [pii_redaction], exporters: [file]}
  traces: {receivers: [otlp], processors: [redaction], exporters: [file]}`, "otlp -> traces -> file"},
		{"nop", `
processors: {pii_redaction: }
service::pipelines:
  logs: {receivers: [otlp], processors: [pii_redaction], exporters: [file]}
  traces: {receivers: [otlp], exporters: [nop]}
  metrics: {receivers: [nop], exporters: [file]}`, ""},
		{"profiles", `
processors: {pii_redaction: }
service::pipelines:
  logs: {receivers: [otlp], processors: [pii_redaction], exporters: [file]}
  profiles: {receivers: [otlp], exporters: [file/profiles]}`, "pii_redaction cannot screen profiles"},
		{"profiles, named", `
processors: {pii_redaction: {unscreened_pipelines: [profiles]}}
service::pipelines:
  logs: {receivers: [otlp], processors: [pii_redaction], exporters: [file]}
  profiles: {receivers: [otlp], exporters: [file/profiles]}`, ""},
		{"a list that is no list", `
processors: {pii_redaction: {unscreened_pipelines: {a: b}}}`, "unscreened_pipelines"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if err := convert(t, tt.yaml); tt.want == "" {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, tt.want)
			}
		})
	}
}

func TestEveryLeakIsReportedOnceWithBothMends(t *testing.T) {
	err := convert(t, `
processors: {pii_redaction: }
service::pipelines:
  traces: {receivers: [otlp], processors: [pii_redaction], exporters: [file]}
  traces/debug: {receivers: [otlp, zipkin], exporters: [file]}
  logs: {receivers: [otlp], exporters: [debug]}`)
	assert.EqualError(t, err, `scrim refuses this config:
unscreened data can reach an exporter: otlp -> logs -> debug
  Either add pii_redaction to the processors of "logs", or let it export raw data with "unscreened_pipelines: [logs]" in the settings of pii_redaction or pii_split
unscreened data can reach an exporter: otlp -> traces/debug -> file
  Either add pii_redaction to the processors of "traces/debug", or let it export raw data with "unscreened_pipelines: [traces/debug]" in the settings of pii_redaction or pii_split`)
}

// Sixty diamonds in a row have 2^60 paths, so this ends only if paths are not enumerated.
func TestChainedDiamonds(t *testing.T) {
	const diamonds = 60
	var connectors, pipelines strings.Builder
	for i := range diamonds {
		fmt.Fprintf(&connectors, ", forward/%d: ", i+1)
		for _, side := range []string{"left", "right"} {
			fmt.Fprintf(&pipelines, "  logs/%s%d: {receivers: [forward/%d], exporters: [forward/%d]}\n", side, i, i, i+1)
		}
	}
	err := convert(t, fmt.Sprintf(`
processors: {pii_redaction: }
connectors: {forward/0: %s}
service::pipelines:
  traces: {receivers: [otlp], processors: [pii_redaction], exporters: [file]}
  logs/in: {receivers: [otlp], exporters: [forward/0]}
  logs/out: {receivers: [forward/%d], exporters: [file]}
%s`, &connectors, diamonds, &pipelines))
	assert.ErrorContains(t, err, "logs/left59 -> forward/60 -> logs/out -> file")
}
