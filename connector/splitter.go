package connector

import (
	"context"

	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pipeline"

	"github.com/scrim/scrim/config"
	"github.com/scrim/scrim/internal/otlp"
	"github.com/scrim/scrim/internal/screening"
)

// batch is ptrace.Traces, plog.Logs or pmetric.Metrics.
type batch[B any] interface{ CopyTo(B) }

// signal is all that differs between traces, logs and metrics. C is the signal's consumer.
type signal[B, C any] struct {
	name    pipeline.Signal
	empty   func() B
	screen  func(*screening.Screener, context.Context, B) otlp.Summary
	keep    func(B, []int)
	consume func(C, context.Context, B) error
}

// splitter is the connector for one signal.
type splitter[B any] struct {
	*screening.Screener
	split  func(context.Context, B) error
	hasRaw bool
}

// Capabilities says that a connector with a raw lane leaves its input alone. A
// receiver that retries the batch must find the originals in it still.
func (s *splitter[B]) Capabilities() consumer.Capabilities {
	return consumer.Capabilities{MutatesData: !s.hasRaw}
}

func newSplitter[B batch[B], C any](set connector.Settings, cfg *Config, next C, sig signal[B, C]) (*splitter[B], error) {
	sanitizedLane, rawLane, err := lanes[C](cfg, sig.name, next)
	if err != nil {
		return nil, err
	}
	screener, err := screening.New(config.Settings(cfg.Settings), set.ID, set.TelemetrySettings, sig.name)
	if err != nil {
		return nil, err
	}
	s := &splitter[B]{Screener: screener, hasRaw: any(rawLane) != nil}
	s.split = func(ctx context.Context, input B) error {
		if !s.hasRaw {
			sig.screen(screener, ctx, input)
			return sig.consume(sanitizedLane, ctx, input)
		}
		// Each lane gets a copy. The copies share only strings, which cannot change.
		sanitized := sig.empty()
		input.CopyTo(sanitized)
		summary := sig.screen(screener, ctx, sanitized)
		sanitizedErr := sig.consume(sanitizedLane, ctx, sanitized)

		all := cfg.RawRecords == rawAll
		if !all && len(summary.Flagged) == 0 {
			return laneError(sanitizedErr, nil)
		}
		raw := sig.empty()
		input.CopyTo(raw)
		if !all {
			sig.keep(raw, summary.Flagged)
		}
		return laneError(sanitizedErr, sig.consume(rawLane, ctx, raw))
	}
	return s, nil
}
