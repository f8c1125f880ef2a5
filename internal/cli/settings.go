package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/confmap/provider/envprovider"
	"go.opentelemetry.io/collector/confmap/provider/fileprovider"
	"go.opentelemetry.io/collector/confmap/provider/yamlprovider"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/scrim/scrim/config"
)

// A componentKind is a place in a Collector's config that can hold settings.
type componentKind struct {
	section, name string
	// under is the key that the settings are nested under, if any.
	under string
	// others are the keys beside the settings.
	others []string
}

// componentKinds is in order of preference.
var componentKinds = []componentKind{
	{section: "processors", name: "pii_redaction"},
	{section: "connectors", name: "pii_split", others: []string{"sanitized", "raw", "raw_records"}},
	{section: "extensions", name: "pii_api", under: "screening"},
}

func (k componentKind) has(id string) bool { return id == k.name || strings.HasPrefix(id, k.name+"/") }

// settings returns the settings that --config names, or the defaults. They are not yet validated.
func (a *app) settings() (config.Settings, error) {
	if len(a.configs) == 0 {
		if a.component != "" {
			return config.Settings{}, errors.New("--component needs --config")
		}
		return config.Default(), nil
	}
	conf, err := a.resolve()
	if err != nil {
		return config.Settings{}, a.inConfig(err)
	}
	settings, err := a.choose(conf)
	a.settingsFiles = slices.Clone(a.configs)
	for _, custom := range settings.Custom {
		a.settingsFiles = append(a.settingsFiles, custom.TermsFile)
	}
	return settings, a.inConfig(err)
}

// inConfig names the config files in an error.
func (a *app) inConfig(err error) error {
	if err == nil || len(a.configs) == 0 {
		return err
	}
	return fmt.Errorf("%s: %w", strings.Join(a.configs, ", "), err)
}

func (a *app) resolve() (*confmap.Conf, error) {
	uris := make([]string, len(a.configs))
	for i, path := range a.configs {
		uris[i] = trimmedScheme + ":" + strings.TrimPrefix(path, "file:")
	}
	// The env provider warns of an unset variable, which is the usual cause of a missing key.
	encoder := zapcore.NewConsoleEncoder(zapcore.EncoderConfig{MessageKey: "message", ConsoleSeparator: " "})
	logger := zap.New(zapcore.NewCore(encoder, zapcore.AddSync(warnings{a}), zapcore.WarnLevel))
	resolver, err := confmap.NewResolver(confmap.ResolverSettings{
		URIs:             uris,
		DefaultScheme:    "env",
		ProviderSettings: confmap.ProviderSettings{Logger: logger},
		ProviderFactories: []confmap.ProviderFactory{
			envprovider.NewFactory(), fileprovider.NewFactory(), yamlprovider.NewFactory(),
			confmap.NewProviderFactory(func(s confmap.ProviderSettings) confmap.Provider {
				return trimmedProvider{fileprovider.NewFactory().Create(s)}
			}),
		},
	})
	if err != nil {
		return nil, err
	}
	conf, err := resolver.Resolve(context.Background())
	return conf, errors.Join(err, resolver.Shutdown(context.Background()))
}

type warnings struct{ *app }

func (w warnings) Write(p []byte) (int, error) {
	w.warn(string(p))
	return len(p), nil
}

const trimmedScheme = "config"

// trimmedProvider reads a config file less everything that is not Scrim's, so that
// the variables, files and providers that other components refer to need not be at hand.
type trimmedProvider struct{ confmap.Provider }

func (trimmedProvider) Scheme() string { return trimmedScheme }

func (p trimmedProvider) Retrieve(ctx context.Context, uri string, watcher confmap.WatcherFunc) (*confmap.Retrieved, error) {
	retrieved, err := p.Provider.Retrieve(ctx, "file"+strings.TrimPrefix(uri, trimmedScheme), watcher)
	if err != nil {
		return nil, err
	}
	conf, err := retrieved.AsConf()
	if err != nil {
		return nil, err
	}
	trimmed := map[string]any{}
	for _, kind := range componentKinds {
		switch section := conf.Get(kind.section).(type) {
		case string: // a reference to another file
			trimmed[kind.section] = section
		case map[string]any:
			maps.DeleteFunc(section, func(id string, _ any) bool { return !kind.has(id) })
			for _, component := range section {
				if keys, ok := component.(map[string]any); ok && kind.under != "" {
					maps.DeleteFunc(keys, func(key string, _ any) bool { return key != kind.under })
				}
			}
			trimmed[kind.section] = section
		}
	}
	return confmap.NewRetrieved(trimmed)
}

// choose returns the settings of the component that --component names, or else of the first kind that conf has.
func (a *app) choose(conf *confmap.Conf) (config.Settings, error) {
	for _, kind := range componentKinds {
		section, err := conf.Sub(kind.section)
		if err != nil {
			return config.Settings{}, err
		}
		ids := slices.DeleteFunc(slices.Sorted(maps.Keys(section.ToStringMap())), func(id string) bool {
			return !kind.has(id) || a.component != "" && id != a.component
		})
		var chosen config.Settings
		for i, id := range ids {
			settings, err := kind.decode(section, id)
			if err != nil {
				return config.Settings{}, fmt.Errorf("%s: %w", id, err)
			}
			if i > 0 && !reflect.DeepEqual(settings, chosen) {
				return config.Settings{}, fmt.Errorf("choose one of %s with --component", strings.Join(ids, ", "))
			}
			chosen = settings
		}
		if len(ids) > 0 {
			return chosen, nil
		}
	}
	if a.component != "" {
		return config.Settings{}, fmt.Errorf("no Scrim component has the id %q", a.component)
	}
	return config.Settings{}, errors.New(`found no "pii_redaction" under "processors", "pii_split" under "connectors" or "pii_api" under "extensions"`)
}

func (k componentKind) decode(section *confmap.Conf, id string) (config.Settings, error) {
	settings := config.Default()
	conf, err := section.Sub(id)
	if err == nil && k.under != "" {
		conf, err = conf.Sub(k.under)
	}
	if err != nil {
		return settings, err
	}
	for _, key := range k.others {
		conf.Delete(key)
	}
	err = conf.Unmarshal(&settings)
	return settings, err
}
