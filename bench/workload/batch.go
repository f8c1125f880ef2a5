// Package workload makes the benchmark's inputs. No text occurs twice in a workload unless its description says so.
package workload

import (
	"context"

	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// Batch is one export request, of spans or of log records.
type Batch struct {
	Traces ptrace.Traces
	Logs   plog.Logs
	// Values holds the strings in attributes and log bodies. Rates count their bytes, and nothing else.
	Values []string
}

// Size is the number of bytes that the batch counts for.
func (b *Batch) Size() (size int) {
	for _, value := range b.Values {
		size += len(value)
	}
	return size
}

// Clone returns a copy that may be changed.
func (b *Batch) Clone() Batch {
	clone := Batch{Traces: ptrace.NewTraces(), Logs: plog.NewLogs(), Values: b.Values}
	b.Traces.CopyTo(clone.Traces)
	b.Logs.CopyTo(clone.Logs)
	return clone
}

// Send hands the batch to the consumer of its signal.
func (b *Batch) Send(ctx context.Context, traces consumer.Traces, logs consumer.Logs) error {
	if b.Traces.ResourceSpans().Len() > 0 {
		return traces.ConsumeTraces(ctx, b.Traces)
	}
	return logs.ConsumeLogs(ctx, b.Logs)
}

// newBatch counts the places that contrib's processor reads, so that neither side is credited with more text.
func newBatch(traces ptrace.Traces, logs plog.Logs) Batch {
	b := Batch{Traces: traces, Logs: logs}
	for _, resource := range traces.ResourceSpans().All() {
		b.collectMap(resource.Resource().Attributes())
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				b.collectMap(span.Attributes())
				for _, event := range span.Events().All() {
					b.collectMap(event.Attributes())
				}
			}
		}
	}
	for _, resource := range logs.ResourceLogs().All() {
		b.collectMap(resource.Resource().Attributes())
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				b.collectMap(record.Attributes())
				b.collect(record.Body())
			}
		}
	}
	return b
}

func (b *Batch) collectMap(attributes pcommon.Map) {
	for _, value := range attributes.All() {
		b.collect(value)
	}
}

func (b *Batch) collect(value pcommon.Value) {
	switch value.Type() {
	case pcommon.ValueTypeStr:
		b.Values = append(b.Values, value.Str())
	case pcommon.ValueTypeMap:
		b.collectMap(value.Map())
	case pcommon.ValueTypeSlice:
		for _, item := range value.Slice().All() {
			b.collect(item)
		}
	}
}

func describeService(resource pcommon.Resource) {
	resource.Attributes().PutStr("service.name", "support-agent")
	resource.Attributes().PutStr("telemetry.sdk.language", "python")
}

// spanBatch makes a batch of count spans.
func spanBatch(count int, fill func(ptrace.Span)) Batch {
	traces := ptrace.NewTraces()
	resource := traces.ResourceSpans().AppendEmpty()
	describeService(resource.Resource())
	spans := resource.ScopeSpans().AppendEmpty().Spans()
	for range count {
		fill(spans.AppendEmpty())
	}
	return newBatch(traces, plog.NewLogs())
}

// logBatch makes a batch of count log records.
func logBatch(count int, fill func(plog.LogRecord)) Batch {
	logs := plog.NewLogs()
	resource := logs.ResourceLogs().AppendEmpty()
	describeService(resource.Resource())
	records := resource.ScopeLogs().AppendEmpty().LogRecords()
	for range count {
		fill(records.AppendEmpty())
	}
	return newBatch(ptrace.NewTraces(), logs)
}

// repeat makes batches until they hold size bytes.
func repeat(size int, next func() Batch) []Batch {
	var batches []Batch
	for size > 0 {
		batch := next()
		batches = append(batches, batch)
		size -= batch.Size()
	}
	return batches
}
