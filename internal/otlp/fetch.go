package otlp

import (
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// A batch is a web of small objects, most of which have left the processor's cache. Reading
// a byte of each for several records at once lets the waits for memory overlap.

const fetchedAtOnce = 16

func (p *walk) fetchSpans(spans ptrace.SpanSlice, from int) {
	for i := from; i < min(spans.Len(), from+fetchedAtOnce); i++ {
		span := spans.At(i)
		p.fetched += byte(span.Events().Len()+len(span.Status().Message())) + edgesOf(span.Name()) + edgesIn(span.Attributes())
	}
}

func (p *walk) fetchLogs(records plog.LogRecordSlice, from int) {
	for i := from; i < min(records.Len(), from+fetchedAtOnce); i++ {
		record := records.At(i)
		p.fetched += byte(len(record.EventName())) + edgesOf(record.Body().Str()) + edgesIn(record.Attributes())
	}
}

func edgesIn(attributes pcommon.Map) (sum byte) {
	for _, value := range attributes.All() {
		sum += edgesOf(value.Str())
	}
	return sum
}

func edgesOf(s string) byte {
	if s == "" {
		return 0
	}
	return s[0] + s[len(s)-1]
}
