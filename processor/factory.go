//go:generate go tool mdatagen metadata.yaml

// Package processor is pii_redaction, the Collector processor that takes personal
// data and secrets out of traces, logs and metrics.
package processor

import (
	"context"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/pipeline"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/collector/processor/processorhelper"

	"github.com/scrim/scrim/config"
	"github.com/scrim/scrim/internal/screening"
	"github.com/scrim/scrim/processor/internal/metadata"
)

// Config is the processor's configuration.
type Config struct {
	Settings config.Inline `mapstructure:",squash"`
}

// Validate checks the settings.
func (c *Config) Validate() error { return c.Settings.Check() }

// NewFactory returns the factory of pii_redaction.
func NewFactory() processor.Factory {
	return processor.NewFactory(metadata.Type,
		func() component.Config { return &Config{Settings: config.Inline(config.Default())} },
		processor.WithTraces(createTraces, metadata.TracesStability),
		processor.WithLogs(createLogs, metadata.LogsStability),
		processor.WithMetrics(createMetrics, metadata.MetricsStability),
	)
}

func createTraces(ctx context.Context, set processor.Settings, cfg component.Config, next consumer.Traces) (processor.Traces, error) {
	s, err := screening.New(config.Settings(cfg.(*Config).Settings), set.ID, set.TelemetrySettings, pipeline.SignalTraces)
	if err != nil {
		return nil, err
	}
	return processorhelper.NewTraces(ctx, set, cfg, next, func(ctx context.Context, td ptrace.Traces) (ptrace.Traces, error) {
		s.Traces(ctx, td)
		return td, nil
	}, options(s)...)
}

func createLogs(ctx context.Context, set processor.Settings, cfg component.Config, next consumer.Logs) (processor.Logs, error) {
	s, err := screening.New(config.Settings(cfg.(*Config).Settings), set.ID, set.TelemetrySettings, pipeline.SignalLogs)
	if err != nil {
		return nil, err
	}
	return processorhelper.NewLogs(ctx, set, cfg, next, func(ctx context.Context, ld plog.Logs) (plog.Logs, error) {
		s.Logs(ctx, ld)
		return ld, nil
	}, options(s)...)
}

func createMetrics(ctx context.Context, set processor.Settings, cfg component.Config, next consumer.Metrics) (processor.Metrics, error) {
	s, err := screening.New(config.Settings(cfg.(*Config).Settings), set.ID, set.TelemetrySettings, pipeline.SignalMetrics)
	if err != nil {
		return nil, err
	}
	return processorhelper.NewMetrics(ctx, set, cfg, next, func(ctx context.Context, md pmetric.Metrics) (pmetric.Metrics, error) {
		s.Metrics(ctx, md)
		return md, nil
	}, options(s)...)
}

func options(s *screening.Screener) []processorhelper.Option {
	return []processorhelper.Option{
		processorhelper.WithCapabilities(consumer.Capabilities{MutatesData: true}),
		processorhelper.WithStart(s.Start),
		processorhelper.WithShutdown(s.Shutdown),
	}
}
