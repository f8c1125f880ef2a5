package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/e2e/internal/rig"
)

// parts defines the components that the graphs below are made of. They are only validated.
const parts = `yaml:
receivers:
  otlp: {protocols: {http: {endpoint: "127.0.0.1:4318"}}}
  otlp/host: {protocols: {http: {endpoint: "127.0.0.1:4319"}}}
processors: {batch: }
connectors: {forward: , forward/2: }
exporters:
  debug:
  file: {path: unused}
  file/raw: {path: unused-raw}`

// Pieces that many graphs share.
const (
	redaction = `
processors: {pii_redaction: }`
	screenedTraces = `
service::pipelines:
  traces: {receivers: [otlp], processors: [pii_redaction], exporters: [file]}`
	splitTraces = `
connectors: {pii_split: {sanitized: [traces/clean], raw: [traces/raw]}}
service::pipelines:
  traces: {receivers: [otlp], exporters: [pii_split]}`
	cleanLane = `
  traces/clean: {receivers: [pii_split], exporters: [file]}`
	rawLane = `
  traces/raw: {receivers: [pii_split], exporters: [file/raw]}`
)

func exempting(pipeline string) string {
	return "processors: {pii_redaction: {unscreened_pipelines: [" + pipeline + "]}}"
}

func validateGraph(graph string) error {
	return rig.Setup{
		Configs: []string{parts, "yaml:" + graph},
		Env:     []string{"EXPORTER=debug", "PROCESSORS=[batch, pii_redaction]", "NO_PROCESSORS=[]", "EXEMPT=metrics/host"},
	}.Validate()
}

func TestUnsafeGraphsAreRefused(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ name, graph, want string }{
		{"a second pipeline", redaction + screenedTraces + `
  traces/debug: {receivers: [otlp], exporters: [file]}`,
			"otlp -> traces/debug -> file"},
		{"a forgotten signal", redaction + screenedTraces + `
  logs: {receivers: [otlp], processors: [batch], exporters: [debug]}`,
			"otlp -> logs -> debug"},
		{"an exporter before the split", `
connectors: {pii_split: {sanitized: [traces/clean]}}
service::pipelines:
  traces: {receivers: [otlp], exporters: [pii_split, debug]}` + cleanLane,
			"otlp -> traces -> debug"},
		{"a chain of connectors", redaction + screenedTraces + `
  logs/a: {receivers: [otlp], exporters: [forward]}
  logs/b: {receivers: [forward], exporters: [forward/2]}
  logs/c: {receivers: [forward/2], exporters: [debug]}`,
			"otlp -> logs/a -> forward -> logs/b -> forward/2 -> logs/c -> debug"},
		{"fan-in with one raw branch", redaction + `
service::pipelines:
  logs/a: {receivers: [otlp], processors: [pii_redaction], exporters: [forward]}
  logs/b: {receivers: [otlp/host], exporters: [forward]}
  logs/out: {receivers: [forward], exporters: [file]}`,
			"otlp/host -> logs/b -> forward -> logs/out -> file"},
		{"a receiver straight into the sanitized lane", splitTraces + rawLane + `
  traces/clean: {receivers: [pii_split, otlp/host], exporters: [file]}`,
			"otlp/host -> traces/clean -> file"},
		{"a raw lane passed on", splitTraces + cleanLane + `
  traces/raw: {receivers: [pii_split], exporters: [forward]}
  traces/other: {receivers: [forward], exporters: [debug]}`,
			"otlp -> traces -> pii_split -> traces/raw -> forward -> traces/other -> debug"},
		{"a raw lane passed on to the sanitized one", splitTraces + `
  traces/raw: {receivers: [pii_split], exporters: [forward]}
  traces/clean: {receivers: [pii_split, forward], exporters: [file]}`,
			"traces/raw -> forward -> traces/clean -> file"},
		{"both lanes to one exporter", splitTraces + cleanLane + `
  traces/raw: {receivers: [pii_split], exporters: [file/raw, file]}`,
			`a raw lane shares the exporter "file"`},
		{"both lanes to one exporter, by a detour", splitTraces + rawLane + `
  traces/clean: {receivers: [pii_split], exporters: [forward]}
  traces/out: {receivers: [forward], exporters: [file/raw]}`,
			`a raw lane shares the exporter "file/raw"`},
		{"a raw lane beside screened logs", redaction + splitTraces + cleanLane + rawLane + `
  logs: {receivers: [otlp], processors: [pii_redaction], exporters: [file/raw]}`,
			`a raw lane shares the exporter "file/raw"`},
		{"a lane in neither list", splitTraces + cleanLane + rawLane + `
  traces/third: {receivers: [pii_split], exporters: [debug]}`,
			`"traces/third" receives from it but is listed in neither`},
		{"an exempt twin", exempting("traces/copy") + screenedTraces + `
  traces/copy: {receivers: [otlp], exporters: [file]}`,
			`shares the receiver "otlp" and the exporter "file"`},
		{"an exempt twin behind a connector", exempting("traces/copy") + screenedTraces + `
  traces/in: {receivers: [otlp], exporters: [forward]}
  traces/copy: {receivers: [forward], exporters: [file]}`,
			`shares the receiver "otlp" and the exporter "file"`},
		{"an exemption does not pass on", exempting("logs/in") + screenedTraces + `
  logs/in: {receivers: [otlp/host], exporters: [forward]}
  logs/out: {receivers: [forward], exporters: [debug]}`,
			"otlp/host -> logs/in -> forward -> logs/out -> debug"},
		{"an exemption for no pipeline", exempting("metrics/hots") + screenedTraces,
			`"metrics/hots", which is not a pipeline`},
		{"an unused processor", `
processors: {pii_redaction: , pii_redaction/strict: }` + screenedTraces,
			`"pii_redaction/strict" is defined but used in no pipeline`},
		{"an unused connector", redaction + `
connectors: {pii_split: {sanitized: [traces]}}` + screenedTraces,
			`"pii_split" is defined but used in no pipeline`},
		{"names from the environment", redaction + screenedTraces + `
  logs: {receivers: [otlp], processors: "${env:NO_PROCESSORS}", exporters: ["${env:EXPORTER}"]}`,
			"otlp -> logs -> debug"},
		{"other spellings", redaction + screenedTraces + `
  logs / app: {receivers: [" otlp"], exporters: [file / raw]}`,
			"otlp -> logs/app -> file/raw"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			assert.ErrorContains(t, validateGraph(tt.graph), tt.want)
		})
	}
}

func TestSafeGraphsAreAccepted(t *testing.T) {
	t.Parallel()
	for name, graph := range map[string]string{
		"no Scrim": `
service::pipelines:
  traces: {receivers: [otlp], processors: [batch], exporters: [file]}`,
		"one pipeline": redaction + screenedTraces,
		"named instances": `
processors: {pii_redaction: {}, pii_redaction/logs: {audit: false}}` + screenedTraces + `
  logs: {receivers: [otlp], processors: [pii_redaction/logs, batch], exporters: [file, debug]}`,
		"screened before a connector": redaction + `
service::pipelines:
  logs/in: {receivers: [otlp], processors: [pii_redaction], exporters: [forward]}
  logs/a: {receivers: [forward], exporters: [file, forward/2]}
  logs/b: {receivers: [forward/2], exporters: [debug]}`,
		"screened after fan-in": redaction + `
service::pipelines:
  logs/a: {receivers: [otlp], exporters: [forward]}
  logs/b: {receivers: [otlp/host], exporters: [forward]}
  logs/out: {receivers: [forward], processors: [pii_redaction], exporters: [file]}`,
		"one forward connector for two signals": redaction + `
service::pipelines:
  traces/in: {receivers: [otlp], processors: [pii_redaction], exporters: [forward]}
  traces/out: {receivers: [forward], exporters: [file]}
  logs/in: {receivers: [otlp], exporters: [forward]}
  logs/out: {receivers: [forward], processors: [pii_redaction], exporters: [file]}`,
		"two lanes": splitTraces + cleanLane + rawLane,
		"a sanitized lane alone": `
connectors: {pii_split: {sanitized: [traces/clean]}}
service::pipelines:
  traces: {receivers: [otlp], exporters: [pii_split]}` + cleanLane,
		"a raw lane screened later": redaction + splitTraces + cleanLane + `
  traces/raw: {receivers: [pii_split], processors: [pii_redaction], exporters: [file]}`,
		"a raw lane passed on to an exempt pipeline": `
connectors::pii_split::unscreened_pipelines: [traces/archive]` + splitTraces + cleanLane + `
  traces/raw: {receivers: [pii_split], exporters: [forward]}
  traces/archive: {receivers: [forward], exporters: [file/raw]}`,
		"exempt, with its own receiver": exempting("metrics/host") + screenedTraces + `
  metrics/host: {receivers: [otlp/host], exporters: [file]}`,
		"exempt, with its own exporter": exempting("traces/archive") + screenedTraces + `
  traces/archive: {receivers: [otlp], exporters: [file/raw]}`,
		"exemptions of two instances": `
processors:
  pii_redaction: {unscreened_pipelines: [metrics/a]}
  pii_redaction/logs: {unscreened_pipelines: [metrics/b]}` + screenedTraces + `
  logs: {receivers: [otlp], processors: [pii_redaction/logs], exporters: [file]}
  metrics/a: {receivers: [otlp/host], exporters: [file]}
  metrics/b: {receivers: [otlp/host], exporters: [debug]}`,
		"lists written as one string": `
connectors: {pii_split: {sanitized: traces/clean, raw: traces/raw, unscreened_pipelines: "metrics/a, metrics/b"}}
service::pipelines:
  traces: {receivers: [otlp], exporters: [pii_split]}
  traces/clean: {receivers: [pii_split], exporters: [file]}
  traces/raw: {receivers: [pii_split], exporters: [file/raw]}
  metrics/a: {receivers: [otlp/host], exporters: [debug]}
  metrics/b: {receivers: [otlp/host], exporters: [debug]}`,
		"names from the environment": exempting(`"${env:EXEMPT}"`) + `
service::pipelines:
  traces: {receivers: [otlp], processors: "${env:PROCESSORS}", exporters: [file]}
  metrics/host: {receivers: [otlp/host], exporters: ["${env:EXPORTER}"]}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.NoError(t, validateGraph(graph))
		})
	}
}

func TestStartAndReloadRefuseALeak(t *testing.T) {
	t.Parallel()
	books := &ledger{tb: t}
	extra := filepath.Join(t.TempDir(), "extra.yaml")
	write := func(yaml string) { require.NoError(t, os.WriteFile(extra, []byte(yaml), 0o600)) }
	at := newPorts()
	setup := at.config(screenAll(newBackend(t, books.arrive)), extra)

	write(`{}`)
	collector := start(t, setup)
	stop := books.send(at, "traces")
	books.awaitMore(1)
	write(`processors::pii_redaction::audit: false`)
	require.NoError(t, collector.Reload())
	books.awaitMore(100)

	const path = "otlp -> traces/debug -> otlp_http"
	write(`service::pipelines::traces/debug: {receivers: [otlp], exporters: [otlp_http]}`)
	require.ErrorContains(t, collector.Reload(), path)
	stop()
	books.check()

	_, err := setup.Start()
	assert.ErrorContains(t, err, path)
}
