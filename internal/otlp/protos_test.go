package otlp

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
	logspb "go.opentelemetry.io/proto/slim/otlp/logs/v1"
	metricspb "go.opentelemetry.io/proto/slim/otlp/metrics/v1"
	tracepb "go.opentelemetry.io/proto/slim/otlp/trace/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// pdata requires the module of these protos, so they move on with the Collector.
// A text field that a later OTLP adds is filled here and, until walked, leaks.
func TestEveryTextFieldOfOTLPIsScreened(t *testing.T) {
	w := newWalker(t, "")
	for name, signal := range map[string]struct {
		empty  proto.Message
		screen func([]byte) []byte
	}{
		"traces": {&tracepb.TracesData{}, func(wire []byte) []byte {
			td := must(new(ptrace.ProtoUnmarshaler).UnmarshalTraces(wire))
			w.Traces(td, nil)
			return must(new(ptrace.ProtoMarshaler).MarshalTraces(td))
		}},
		"logs": {&logspb.LogsData{}, func(wire []byte) []byte {
			ld := must(new(plog.ProtoUnmarshaler).UnmarshalLogs(wire))
			w.Logs(ld, nil)
			return must(new(plog.ProtoMarshaler).MarshalLogs(ld))
		}},
		"metrics": {&metricspb.MetricsData{}, func(wire []byte) []byte {
			md := must(new(pmetric.ProtoUnmarshaler).UnmarshalMetrics(wire))
			w.Metrics(md, nil)
			return must(new(pmetric.ProtoMarshaler).MarshalMetrics(md))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			paths := textPaths(signal.empty.ProtoReflect().Descriptor(), nil)
			require.Greater(t, len(paths), 30)
			for _, path := range paths {
				message := proto.Clone(signal.empty)
				plant(message.ProtoReflect(), path)
				wire := must(proto.Marshal(message))
				require.True(t, bytes.Contains(wire, []byte(email)))
				var where []protoreflect.Name
				for _, field := range path {
					where = append(where, field.Name())
				}
				assert.False(t, bytes.Contains(signal.screen(wire), []byte(email)), "%v", where)
			}
		})
	}
}

type fieldPath []protoreflect.FieldDescriptor

// textPaths lists every way down to a string or bytes field, passing through a
// recursive field at most twice.
func textPaths(message protoreflect.MessageDescriptor, above fieldPath) []fieldPath {
	var paths []fieldPath
	for i := range message.Fields().Len() {
		field := message.Fields().Get(i)
		path := append(slices.Clone(above), field)
		passes := 0
		for _, earlier := range above {
			if earlier == field {
				passes++
			}
		}
		switch name := field.Name(); {
		case passes == 2, name == "trace_id", name == "span_id", name == "parent_span_id":
		case field.Kind() == protoreflect.MessageKind:
			paths = append(paths, textPaths(field.Message(), path)...)
		case field.Kind() == protoreflect.StringKind, field.Kind() == protoreflect.BytesKind:
			paths = append(paths, path)
		}
	}
	return paths
}

func plant(message protoreflect.Message, path fieldPath) {
	field := path[0]
	value := protoreflect.ValueOfString(email)
	if field.Kind() == protoreflect.BytesKind {
		value = protoreflect.ValueOfBytes([]byte(email))
	}
	switch {
	case len(path) > 1 && field.IsList():
		plant(message.Mutable(field).List().AppendMutable().Message(), path[1:])
	case len(path) > 1:
		plant(message.Mutable(field).Message(), path[1:])
	case field.IsList():
		message.Mutable(field).List().Append(value)
	default:
		message.Set(field, value)
	}
}
