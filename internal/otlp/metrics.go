package otlp

import (
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/pmetric"

	"github.com/scrim/scrim/redactor"
)

// Metrics screens md in place. Whatever identifies a series gets a keyed suffix
// when it is replaced, so two series that differed still differ.
func (w *Walker) Metrics(md pmetric.Metrics, observer Observer) Summary {
	p := w.begin(observer)
	for _, rm := range md.ResourceMetrics().All() {
		inResource := screenResource(p, rm, true)
		for _, sm := range rm.ScopeMetrics().All() {
			inScope := screenScope(p, sm, true)
			for _, metric := range sm.Metrics().All() {
				p.screenMetric(metric, inResource || inScope)
			}
		}
	}
	return p.end()
}

func (p *walk) screenMetric(metric pmetric.Metric, inherited bool) {
	inherited = p.shared(func() {
		p.identifier("metric.name", redactor.Field{Series: true}, metric.Name(), metric.SetName)
		p.identifier("metric.unit", redactor.Field{Series: true}, metric.Unit(), metric.SetUnit)
		p.field("metric.description", redactor.Field{}, metric.Description(), metric.SetDescription)
		p.attributes(metric.Metadata(), &place{})
	}) || inherited

	switch metric.Type() {
	case pmetric.MetricTypeGauge:
		screenPoints(p, metric.Gauge().DataPoints(), inherited)
	case pmetric.MetricTypeSum:
		screenPoints(p, metric.Sum().DataPoints(), inherited)
	case pmetric.MetricTypeHistogram:
		screenPoints(p, metric.Histogram().DataPoints(), inherited)
	case pmetric.MetricTypeExponentialHistogram:
		screenPoints(p, metric.ExponentialHistogram().DataPoints(), inherited)
	case pmetric.MetricTypeSummary:
		for _, point := range metric.Summary().DataPoints().All() {
			p.screen(func() { p.attributes(point.Attributes(), &place{series: true}) })
			p.finish(p.nextRecord(), inherited)
		}
	case pmetric.MetricTypeEmpty:
	}
}

// dataPoint is every kind of data point but a summary's, which has no exemplars.
type dataPoint interface {
	Attributes() pcommon.Map
	Exemplars() pmetric.ExemplarSlice
}

type dataPoints[P dataPoint] interface {
	Len() int
	At(int) P
}

func screenPoints[P dataPoint, S dataPoints[P]](p *walk, points S, inherited bool) {
	for i := range points.Len() {
		point := points.At(i)
		attributes, exemplars := point.Attributes(), point.Exemplars()
		p.screen(func() {
			p.attributes(attributes, &place{series: true})
			for _, exemplar := range exemplars.All() {
				p.attributes(exemplar.FilteredAttributes(), &place{})
			}
		})
		p.finish(p.nextRecord(), inherited)
	}
}
