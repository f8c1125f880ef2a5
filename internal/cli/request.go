package cli

import (
	"bytes"
	"cmp"
	"sort"

	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/scrim/scrim/internal/otlp"
)

// A request is a parsed OTLP export request of any signal.
type request struct {
	screen      func(*otlp.Walker, otlp.Observer)
	json, proto func() ([]byte, error)
	// record is what the signal calls a record.
	record string
	// spanIDs lists each record's, for traces.
	spanIDs []string
}

// parseRequest reads the array under name. If strict, a field that OTLP does not define is an error.
func parseRequest(name, array string, strict bool) (request, error) {
	data := []byte(`{"` + name + `":` + array + `}`)
	switch name {
	case "resourceSpans", "resource_spans":
		traces, err := (&ptrace.JSONUnmarshaler{DisallowUnknownFields: strict}).UnmarshalTraces(data)
		if err != nil {
			return request{}, err
		}
		return request{
			screen:  func(w *otlp.Walker, o otlp.Observer) { w.Traces(traces, o) },
			json:    func() ([]byte, error) { return (&ptrace.JSONMarshaler{}).MarshalTraces(traces) },
			proto:   func() ([]byte, error) { return (&ptrace.ProtoMarshaler{}).MarshalTraces(traces) },
			record:  "span",
			spanIDs: spanIDs(traces),
		}, nil
	case "resourceLogs", "resource_logs":
		logs, err := (&plog.JSONUnmarshaler{DisallowUnknownFields: strict}).UnmarshalLogs(data)
		return request{
			screen: func(w *otlp.Walker, o otlp.Observer) { w.Logs(logs, o) },
			json:   func() ([]byte, error) { return (&plog.JSONMarshaler{}).MarshalLogs(logs) },
			proto:  func() ([]byte, error) { return (&plog.ProtoMarshaler{}).MarshalLogs(logs) },
			record: "log record",
		}, err
	default:
		metrics, err := (&pmetric.JSONUnmarshaler{DisallowUnknownFields: strict}).UnmarshalMetrics(data)
		return request{
			screen: func(w *otlp.Walker, o otlp.Observer) { w.Metrics(metrics, o) },
			json:   func() ([]byte, error) { return (&pmetric.JSONMarshaler{}).MarshalMetrics(metrics) },
			proto:  func() ([]byte, error) { return (&pmetric.ProtoMarshaler{}).MarshalMetrics(metrics) },
			record: "data point",
		}, err
	}
}

func spanIDs(traces ptrace.Traces) (ids []string) {
	for _, resource := range traces.ResourceSpans().All() {
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				ids = append(ids, span.SpanID().String())
			}
		}
	}
	return ids
}

// firstFault finds the field that the parser refuses, whose own message quotes the input and has no position.
// It looks for the shortest start of the array that still fails once its brackets are closed.
func firstFault(name, array string) (offset int, field string) {
	sort.Search(len(array), func(length int) bool {
		closed, end, last := closeAfter(array, length)
		_, err := parseRequest(name, closed, false)
		if err != nil {
			offset, field = end, last
		}
		return err != nil
	})
	return offset, cmp.Or(field, name)
}

// closeAfter cuts valid JSON after the first value or bracket that ends past length, and closes what is open.
// It also returns where that ends, and the last member name before it.
func closeAfter(text string, length int) (closed string, end int, lastName string) {
	decoder := newDecoder(text)
	for afterName := true; afterName || end <= length; end = int(decoder.InputOffset()) {
		token, err := decoder.ReadToken()
		if err != nil {
			break
		}
		if afterName = readName(decoder); afterName {
			lastName = token.String()
		}
	}
	closers := bytes.Repeat([]byte("]"), decoder.StackDepth())
	for i := range closers {
		if kind, _ := decoder.StackIndex(len(closers) - i); kind == '{' {
			closers[i] = '}'
		}
	}
	return text[:end] + string(closers), end, lastName
}
