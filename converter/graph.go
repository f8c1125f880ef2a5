package converter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/pipeline"

	"github.com/scrim/scrim/config"
)

var (
	redactionType = component.MustNewType("pii_redaction")
	splitType     = component.MustNewType("pii_split")
)

// graph is what a Collector config says about where data goes.
type graph struct {
	pipelines  map[pipeline.ID]stages
	connectors map[component.ID]map[string]any
	instances  map[component.ID]instance // every pii_redaction and pii_split
}

type stages struct {
	Receivers  []component.ID `mapstructure:"receivers"`
	Processors []component.ID `mapstructure:"processors"`
	Exporters  []component.ID `mapstructure:"exporters"`
}

// instance holds the settings of a Scrim component that name pipelines.
type instance struct {
	Unscreened config.Pipelines `mapstructure:"unscreened_pipelines"`
	Sanitized  config.Pipelines `mapstructure:"sanitized"`
	Raw        config.Pipelines `mapstructure:"raw"`
}

// readGraph decodes with the Collector's own types and hooks, so that both agree on every
// spelling: ${env:} values, null bodies, spaces around the slash of an ID.
func readGraph(conf *confmap.Conf) (graph, error) {
	var file struct {
		Processors map[component.ID]map[string]any `mapstructure:"processors"`
		Connectors map[component.ID]map[string]any `mapstructure:"connectors"`
		Service    struct {
			Pipelines map[pipeline.ID]stages `mapstructure:"pipelines"`
		} `mapstructure:"service"`
	}
	if err := conf.Unmarshal(&file, confmap.WithIgnoreUnused()); err != nil {
		return graph{}, err
	}
	g := graph{
		pipelines:  file.Service.Pipelines,
		connectors: file.Connectors,
		instances:  map[component.ID]instance{},
	}
	if err := g.readInstances(file.Processors, redactionType); err != nil {
		return graph{}, err
	}
	return g, g.readInstances(file.Connectors, splitType)
}

func (g graph) readInstances(section map[component.ID]map[string]any, kind component.Type) error {
	for _, id := range sortedKeys(section) {
		if id.Type() != kind {
			continue
		}
		var settings instance
		if err := confmap.NewFromStringMap(section[id]).Unmarshal(&settings, confmap.WithIgnoreUnused()); err != nil {
			return fmt.Errorf("%s: %w", id, err)
		}
		g.instances[id] = settings
	}
	return nil
}

func (g graph) usesScrim() bool { return len(g.instances) > 0 }

func (g graph) isConnector(id component.ID) bool {
	_, ok := g.connectors[id]
	return ok
}

// receiving returns the pipelines that list id among their receivers.
func (g graph) receiving(id component.ID) []pipeline.ID {
	return slices.DeleteFunc(sortedKeys(g.pipelines), func(p pipeline.ID) bool {
		return !slices.Contains(g.pipelines[p].Receivers, id)
	})
}

func (s stages) redacts() bool {
	return slices.ContainsFunc(s.Processors, func(id component.ID) bool { return id.Type() == redactionType })
}

// sortedKeys keeps the messages the same from run to run.
func sortedKeys[K interface {
	comparable
	fmt.Stringer
}, V any](m map[K]V) []K {
	return slices.SortedFunc(maps.Keys(m), func(a, b K) int { return cmp.Compare(a.String(), b.String()) })
}
