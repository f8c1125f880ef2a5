//go:generate go tool mdatagen metadata.yaml

// Package screening is what pii_redaction and pii_split share: the walker built
// from their settings, and the metrics that it reports.
package screening

import (
	"context"
	"sync"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/pipeline"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.uber.org/zap"

	"github.com/scrim/scrim/config"
	"github.com/scrim/scrim/internal/otlp"
	"github.com/scrim/scrim/internal/screening/internal/metadata"
)

// Screener screens the batches of one component and one signal.
type Screener struct {
	walker    *otlp.Walker
	telemetry *metadata.TelemetryBuilder
	labels    metric.MeasurementOption
	logger    *zap.Logger
	// ownKey is set when metric series get their suffix from this process's own key.
	ownKey bool
}

// New returns the Screener of the component with the given id.
func New(s config.Settings, id component.ID, set component.TelemetrySettings, signal pipeline.Signal) (*Screener, error) {
	walker, err := otlp.FromSettings(s)
	if err != nil {
		return nil, err
	}
	telemetry, err := metadata.NewTelemetryBuilder(set)
	if err != nil {
		return nil, err
	}
	labels := attribute.NewSet(attribute.String("component", id.String()), attribute.String("signal", signal.String()))
	return &Screener{
		walker: walker, telemetry: telemetry, labels: metric.WithAttributeSet(labels), logger: set.Logger,
		ownKey: signal == pipeline.SignalMetrics && s.HashKey == "",
	}, nil
}

// ownKeyNotice is per process, like the key, so reloads do not repeat it.
var ownKeyNotice sync.Once

// Start implements component.Component.
func (s *Screener) Start(context.Context, component.Host) error {
	if s.ownKey {
		ownKeyNotice.Do(func() {
			s.logger.Info("No hash_key is set, so redacted metric series are kept apart with a key made for this process. " +
				"Set the same hash_key on every replica to keep those series stable across replicas and restarts.")
		})
	}
	return nil
}

// Shutdown implements component.Component.
func (s *Screener) Shutdown(context.Context) error {
	s.telemetry.Shutdown()
	return nil
}

// Traces screens td in place.
func (s *Screener) Traces(ctx context.Context, td ptrace.Traces) otlp.Summary {
	return s.measure(ctx, func(o otlp.Observer) otlp.Summary { return s.walker.Traces(td, o) })
}

// Logs screens ld in place.
func (s *Screener) Logs(ctx context.Context, ld plog.Logs) otlp.Summary {
	return s.measure(ctx, func(o otlp.Observer) otlp.Summary { return s.walker.Logs(ld, o) })
}

// Metrics screens md in place.
func (s *Screener) Metrics(ctx context.Context, md pmetric.Metrics) otlp.Summary {
	return s.measure(ctx, func(o otlp.Observer) otlp.Summary { return s.walker.Metrics(md, o) })
}

// measure adds up a batch before it reports, because recording a measurement
// costs more than screening a short value.
func (s *Screener) measure(ctx context.Context, screen func(otlp.Observer) otlp.Summary) otlp.Summary {
	var findings, withheld tally
	start := time.Now()
	summary := screen(func(hit otlp.Hit) {
		for i := range hit.Findings {
			findings.add(hit.Findings[i].Entity)
		}
		if hit.Withheld != "" {
			withheld.add(string(hit.Withheld))
		}
	})
	s.telemetry.PiiScreeningDuration.Record(ctx, time.Since(start).Seconds(), s.labels)
	s.telemetry.PiiScreenedBytes.Add(ctx, int64(summary.Bytes), s.labels)
	for _, c := range findings {
		s.telemetry.PiiFindings.Add(ctx, c.n, s.labels, metric.WithAttributes(attribute.String("entity", c.name)))
	}
	for _, c := range withheld {
		s.telemetry.PiiWithheldValues.Add(ctx, c.n, s.labels, metric.WithAttributes(attribute.String("reason", c.name)))
	}
	return summary
}

// tally is a list, as a batch has few kinds of finding.
type tally []count

type count struct {
	name string
	n    int64
}

func (t *tally) add(name string) {
	for i := range *t {
		if c := &(*t)[i]; c.name == name {
			c.n++
			return
		}
	}
	*t = append(*t, count{name, 1})
}
