// Package converter refuses a Collector config that lets unscreened data out.
//
// It is a confmap converter because only a converter sees the whole pipeline graph in
// `validate`, at start and on every reload. It never changes the config, and it has nothing
// to say about one that defines neither pii_redaction nor pii_split.
package converter

import (
	"context"
	"fmt"

	"go.opentelemetry.io/collector/confmap"

	"github.com/scrim/scrim/config"
)

// NewFactory returns the factory that ocb lists under `converters`.
func NewFactory() confmap.ConverterFactory {
	return confmap.NewConverterFactory(func(confmap.ConverterSettings) confmap.Converter {
		return graphCheck{}
	})
}

type graphCheck struct{}

func (graphCheck) Convert(_ context.Context, conf *confmap.Conf) error {
	config.MarkGraphChecked()
	g, err := readGraph(conf)
	if err != nil {
		return fmt.Errorf("scrim cannot read the pipelines: %w", err)
	}
	if !g.usesScrim() {
		return nil
	}
	if err := g.check(); err != nil {
		return fmt.Errorf("scrim refuses this config:\n%w", err)
	}
	return nil
}
