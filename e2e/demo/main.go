// Command demo sends a captured trace through the built collector and prints each value that
// changed, before and after. Its optional argument is a file of traces in OTLP/JSON.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"syscall"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/scrim/scrim/e2e/internal/rig"
)

const defaultCapture = "testdata/telemetry/vercel-ai.traces.json"

func main() {
	capture := defaultCapture
	if len(os.Args) > 1 {
		capture = os.Args[1]
	}
	if err := run(capture); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", printable(err.Error()))
		os.Exit(1)
	}
}

func run(capture string) error {
	data, err := os.ReadFile(capture)
	if err != nil {
		return err
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	before, err := (&ptrace.JSONUnmarshaler{}).UnmarshalTraces(data)
	if err != nil {
		return fmt.Errorf("%s is not OTLP/JSON in UTF-8: %w", capture, err)
	}
	if before.SpanCount() == 0 {
		return fmt.Errorf("%s holds no spans", capture)
	}
	after, err := throughCollector(data)
	if err != nil {
		return err
	}
	fmt.Printf("%s, through the collector with default settings:\n%s", printable(capture), describe(before, after))
	return nil
}

func throughCollector(otlpJSON []byte) (ptrace.Traces, error) {
	var inbox rig.Inbox
	backend, err := rig.NewBackend(inbox.Add)
	if err != nil {
		return ptrace.Traces{}, err
	}
	defer backend.Down()

	addr := rig.FreeAddr()
	collector, err := rig.Setup{Configs: []string{rig.NoOwnMetrics, rig.YAML(`
receivers: {otlp: {protocols: {http: {endpoint: %q}}}}
processors: {pii_redaction: }
exporters: {otlp_http: %s}
service::pipelines::traces: {receivers: [otlp], processors: [pii_redaction], exporters: [otlp_http]}`,
		addr, backend.Exporter())}}.Start()
	if err != nil {
		return ptrace.Traces{}, err
	}
	if err := errors.Join(rig.Post(addr, "traces", "application/json", otlpJSON), collector.End(syscall.SIGTERM)); err != nil {
		return ptrace.Traces{}, err
	}
	exported := inbox.Take()
	if len(exported) != 1 {
		return ptrace.Traces{}, fmt.Errorf("one request went in and %d came out", len(exported))
	}
	return (&ptrace.ProtoUnmarshaler{}).UnmarshalTraces(exported[0].Proto)
}
