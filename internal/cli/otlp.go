package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"sort"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/scrim/scrim/internal/cli/input"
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

func (s *screener) screenOTLP(o *outcome, part *input.Part) {
	name := part.Path[len(part.Path)-1]
	r, err := parseRequest(name, part.Text, true)
	readWhole := err == nil
	if !readWhole {
		if r, err = parseRequest(name, part.Text, false); err == nil {
			o.problems = append(o.problems, problem{line: part.At.Line, message: "fields that OTLP does not define were left out"})
		}
	}
	if err == nil {
		observer := func(hit otlp.Hit) {
			o.checkWithheld(part, hit.Withheld)
			if s.locator != nil {
				o.findings = s.locator.inOTLP(o.findings, part, &r, &hit)
			}
		}
		if s.locator != nil {
			r.screen(s.walker, observer)
			return
		}
		var output string
		if output, err = s.redactOTLP(&r, part.Text, readWhole, observer); err == nil {
			s.emit(o, output)
			return
		}
	}
	offset, field := firstFault(name, part.Text)
	message := fmt.Sprintf("%.64q has a value that OTLP/JSON does not allow there; the request was left out", s.walker.Redactor().Redact("", field))
	o.problems = append(o.problems, problem{part.At.After(part.Text[:offset]).Line, message, true})
	s.emit(o, "[]")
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

// redactOTLP returns the screened array. It is the original itself if all of that was read and none has changed.
func (s *screener) redactOTLP(r *request, original string, readWhole bool, observer otlp.Observer) (string, error) {
	before, err := r.proto()
	if err != nil {
		return "", err
	}
	r.screen(s.walker, observer)
	after, err := r.proto()
	if err != nil {
		return "", err
	}
	// IsValid refuses repeated names, of whose values the parser keeps only one.
	if readWhole && bytes.Equal(before, after) && jsontext.Value(original).IsValid(jsontext.AllowInvalidUTF8(true)) {
		return original, nil
	}
	whole, err := r.json()
	start := bytes.IndexByte(whole, '[')
	if err != nil || start < 0 {
		return "[]", err
	}
	return indentLike(original, whole[start:len(whole)-1])
}

// indentLike lays out a compact array with the indentation and line ends of the original.
func indentLike(original string, array jsontext.Value) (string, error) {
	_, rest, multiline := strings.Cut(original, "\n")
	if !multiline {
		return string(array), nil
	}
	margin := func(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
	prefix := margin(original[strings.LastIndexByte(original, '\n')+1:])
	indent := strings.TrimPrefix(margin(rest), prefix)
	err := array.Indent(jsontext.WithIndentPrefix(prefix), jsontext.WithIndent(indent))
	if strings.Contains(original, "\r\n") {
		return strings.ReplaceAll(string(array), "\n", "\r\n"), err
	}
	return string(array), err
}
