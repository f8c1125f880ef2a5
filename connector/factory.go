//go:generate go tool mdatagen metadata.yaml

// Package connector is pii_split, the Collector connector that screens once and
// sends the sanitized data down one lane and the originals down another.
package connector

import (
	"context"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/pipeline"

	"github.com/scrim/scrim/config"
	"github.com/scrim/scrim/connector/internal/metadata"
	"github.com/scrim/scrim/internal/otlp"
	"github.com/scrim/scrim/internal/screening"
)

// NewFactory returns the factory of pii_split.
func NewFactory() connector.Factory {
	return connector.NewFactory(metadata.Type,
		func() component.Config {
			return &Config{Settings: config.Inline(config.Default()), RawRecords: rawFlagged}
		},
		connector.WithTracesToTraces(createTraces, metadata.TracesToTracesStability),
		connector.WithLogsToLogs(createLogs, metadata.LogsToLogsStability),
		connector.WithMetricsToMetrics(createMetrics, metadata.MetricsToMetricsStability),
	)
}

type (
	traces  struct{ *splitter[ptrace.Traces] }
	logs    struct{ *splitter[plog.Logs] }
	metrics struct{ *splitter[pmetric.Metrics] }
)

func (c traces) ConsumeTraces(ctx context.Context, td ptrace.Traces) error { return c.split(ctx, td) }
func (c logs) ConsumeLogs(ctx context.Context, ld plog.Logs) error         { return c.split(ctx, ld) }
func (c metrics) ConsumeMetrics(ctx context.Context, md pmetric.Metrics) error {
	return c.split(ctx, md)
}

func createTraces(_ context.Context, set connector.Settings, cfg component.Config, next consumer.Traces) (connector.Traces, error) {
	s, err := newSplitter(set, cfg.(*Config), next, signal[ptrace.Traces, consumer.Traces]{
		pipeline.SignalTraces, ptrace.NewTraces, (*screening.Screener).Traces, otlp.KeepSpans, consumer.Traces.ConsumeTraces,
	})
	if err != nil {
		return nil, err
	}
	return traces{s}, nil
}

func createLogs(_ context.Context, set connector.Settings, cfg component.Config, next consumer.Logs) (connector.Logs, error) {
	s, err := newSplitter(set, cfg.(*Config), next, signal[plog.Logs, consumer.Logs]{
		pipeline.SignalLogs, plog.NewLogs, (*screening.Screener).Logs, otlp.KeepLogRecords, consumer.Logs.ConsumeLogs,
	})
	if err != nil {
		return nil, err
	}
	return logs{s}, nil
}

func createMetrics(_ context.Context, set connector.Settings, cfg component.Config, next consumer.Metrics) (connector.Metrics, error) {
	s, err := newSplitter(set, cfg.(*Config), next, signal[pmetric.Metrics, consumer.Metrics]{
		pipeline.SignalMetrics, pmetric.NewMetrics, (*screening.Screener).Metrics, otlp.KeepDataPoints, consumer.Metrics.ConsumeMetrics,
	})
	if err != nil {
		return nil, err
	}
	return metrics{s}, nil
}
