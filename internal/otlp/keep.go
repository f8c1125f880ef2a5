package otlp

import (
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// picker counts records in the order of the walk and picks out the listed ones.
type picker struct {
	wanted []int
	next   int
}

func unwanted[R any](p *picker) func(R) bool {
	return func(R) bool {
		p.next++
		if len(p.wanted) == 0 || p.wanted[0] != p.next-1 {
			return true
		}
		p.wanted = p.wanted[1:]
		return false
	}
}

// KeepSpans removes all spans but those listed, as in Summary.Flagged, and the
// scopes and resources that this leaves empty.
func KeepSpans(td ptrace.Traces, records []int) {
	p := &picker{wanted: records}
	td.ResourceSpans().RemoveIf(func(rs ptrace.ResourceSpans) bool {
		rs.ScopeSpans().RemoveIf(func(ss ptrace.ScopeSpans) bool {
			ss.Spans().RemoveIf(unwanted[ptrace.Span](p))
			return ss.Spans().Len() == 0
		})
		return rs.ScopeSpans().Len() == 0
	})
}

// KeepLogRecords is KeepSpans for logs.
func KeepLogRecords(ld plog.Logs, records []int) {
	p := &picker{wanted: records}
	ld.ResourceLogs().RemoveIf(func(rl plog.ResourceLogs) bool {
		rl.ScopeLogs().RemoveIf(func(sl plog.ScopeLogs) bool {
			sl.LogRecords().RemoveIf(unwanted[plog.LogRecord](p))
			return sl.LogRecords().Len() == 0
		})
		return rl.ScopeLogs().Len() == 0
	})
}

// KeepDataPoints is KeepSpans for metrics.
func KeepDataPoints(md pmetric.Metrics, records []int) {
	p := &picker{wanted: records}
	md.ResourceMetrics().RemoveIf(func(rm pmetric.ResourceMetrics) bool {
		rm.ScopeMetrics().RemoveIf(func(sm pmetric.ScopeMetrics) bool {
			sm.Metrics().RemoveIf(p.keepsNoPoint)
			return sm.Metrics().Len() == 0
		})
		return rm.ScopeMetrics().Len() == 0
	})
}

func (p *picker) keepsNoPoint(metric pmetric.Metric) bool {
	before := len(p.wanted)
	switch metric.Type() {
	case pmetric.MetricTypeGauge:
		metric.Gauge().DataPoints().RemoveIf(unwanted[pmetric.NumberDataPoint](p))
	case pmetric.MetricTypeSum:
		metric.Sum().DataPoints().RemoveIf(unwanted[pmetric.NumberDataPoint](p))
	case pmetric.MetricTypeHistogram:
		metric.Histogram().DataPoints().RemoveIf(unwanted[pmetric.HistogramDataPoint](p))
	case pmetric.MetricTypeExponentialHistogram:
		metric.ExponentialHistogram().DataPoints().RemoveIf(unwanted[pmetric.ExponentialHistogramDataPoint](p))
	case pmetric.MetricTypeSummary:
		metric.Summary().DataPoints().RemoveIf(unwanted[pmetric.SummaryDataPoint](p))
	case pmetric.MetricTypeEmpty:
	}
	return len(p.wanted) == before
}
