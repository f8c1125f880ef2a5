package main

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"strings"

	"github.com/open-telemetry/opentelemetry-collector-contrib/processor/redactionprocessor"
	re2 "github.com/wasilibs/go-re2"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/connector/connectortest"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pipeline"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/collector/processor/processortest"

	"github.com/scrim/scrim/bench/workload"
	piiconnector "github.com/scrim/scrim/connector"
	piiprocessor "github.com/scrim/scrim/processor"
)

// A subject starts a new instance of something to time. A new instance has seen no text, so no cache can help it.
type subject func() (instance, error)

type instance struct {
	consume func(workload.Batch) error
	stop    func() error
}

// settings are a component's settings as YAML would give them.
type settings = map[string]any

func configure(factory component.Factory, s settings) (component.Config, error) {
	config := factory.CreateDefaultConfig()
	return config, confmap.NewFromStringMap(s).Unmarshal(config)
}

func scrim(s settings) subject { return processorOf(piiprocessor.NewFactory(), s) }

func contrib(patterns []string) subject {
	return processorOf(redactionprocessor.NewFactory(), settings{"allow_all_keys": true, "blocked_values": patterns, "summary": "silent"})
}

func processorOf(factory processor.Factory, s settings) subject {
	return func() (instance, error) {
		config, err := configure(factory, s)
		if err != nil {
			return instance{}, err
		}
		ctx, set := context.Background(), processortest.NewNopSettings(factory.Type())
		traces, tracesErr := factory.CreateTraces(ctx, set, config, consumertest.NewNop())
		logs, logsErr := factory.CreateLogs(ctx, set, config, consumertest.NewNop())
		if err := errors.Join(tracesErr, logsErr); err != nil {
			return instance{}, err
		}
		host := componenttest.NewNopHost()
		return instance{
			consume: func(b workload.Batch) error { return b.Send(ctx, traces, logs) },
			stop:    func() error { return errors.Join(traces.Shutdown(ctx), logs.Shutdown(ctx)) },
		}, errors.Join(traces.Start(ctx, host), logs.Start(ctx, host))
	}
}

// splitter is the connector with a sanitized and a raw lane of traces.
func splitter(s settings) subject {
	return func() (instance, error) {
		sanitized := pipeline.NewIDWithName(pipeline.SignalTraces, "vendor")
		raw := pipeline.NewIDWithName(pipeline.SignalTraces, "restricted")
		lanes := settings{"sanitized": []any{sanitized.String()}, "raw": []any{raw.String()}}
		maps.Copy(lanes, s)
		factory := piiconnector.NewFactory()
		config, err := configure(factory, lanes)
		if err != nil {
			return instance{}, err
		}
		ctx := context.Background()
		router := connector.NewTracesRouter(map[pipeline.ID]consumer.Traces{sanitized: consumertest.NewNop(), raw: consumertest.NewNop()})
		traces, err := factory.CreateTracesToTraces(ctx, connectortest.NewNopSettings(factory.Type()), config, router)
		if err != nil {
			return instance{}, err
		}
		return instance{
			consume: func(b workload.Batch) error { return traces.ConsumeTraces(ctx, b.Traces) },
			stop:    func() error { return traces.Shutdown(ctx) },
		}, traces.Start(ctx, componenttest.NewNopHost())
	}
}

// finder is go-re2 with the patterns joined into one. It finds matches and rewrites nothing.
// All instances share the expression, so its automaton is warm.
func finder(patterns []string) subject {
	joined := re2.MustCompile("(?:" + strings.Join(patterns, ")|(?:") + ")")
	return func() (instance, error) {
		return instance{
			consume: func(b workload.Batch) error {
				for _, value := range b.Values {
					joined.FindAllStringIndex(value, -1)
				}
				return nil
			},
			stop: func() error { return nil },
		}, nil
	}
}

func readPatterns(path string) (patterns []string, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &patterns)
	return patterns, err
}
