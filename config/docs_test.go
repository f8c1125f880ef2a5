package config_test

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/confmap/provider/envprovider"
	"go.opentelemetry.io/collector/confmap/provider/yamlprovider"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/scrim/scrim/config"
	"github.com/scrim/scrim/connector"
	"github.com/scrim/scrim/internal/otlp"
	"github.com/scrim/scrim/processor"
)

// An example is a YAML block and, if one follows, a table of what it does to
// attributes or events. In the table, … stands for any text and an empty cell
// for a dropped attribute.
var (
	example = regexp.MustCompile("(?s)```yaml\n(.*?)```\n(?:\n\\| (Attribute|Event) \\| Before \\| After \\|\n[^\n]*\n((?:\\|[^\n]*\n)+))?")
	row     = regexp.MustCompile("^\\| `(.*?)` \\| `(.*?)` \\| (?:`(.*)` )?\\|\n$")
)

func readPage(t *testing.T, name string) string {
	t.Helper()
	page, err := os.ReadFile("../docs/" + name)
	require.NoError(t, err)
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func TestExamplesInTheDocs(t *testing.T) {
	pages := readPage(t, "configuration.md") + readPage(t, "from-redaction-processor.md")
	schema := compileSchema(t)
	config.MarkGraphChecked()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("projects.txt", []byte("Kestrel\n"), 0o600))
	for _, name := range []string{"SCRIM_HASH_KEY", "SCRIM_KEY_1", "SCRIM_KEY_2"} {
		t.Setenv(name, strings.Repeat(name, 3))
	}

	examples := example.FindAllStringSubmatch(pages, -1)
	require.NotEmpty(t, examples)
	for _, e := range examples {
		require.NoError(t, schema.Validate(parseYAML(t, e[1])), e[1])
		walker, err := otlp.FromSettings(settingsIn(t, e[1]))
		require.NoError(t, err, e[1])
		checkTable(t, walker, e[2] == "Event", e[3])
	}
}

func settingsIn(t *testing.T, collectorYAML string) config.Settings {
	t.Helper()
	resolver, err := confmap.NewResolver(confmap.ResolverSettings{
		URIs:              []string{"yaml:" + collectorYAML},
		ProviderFactories: []confmap.ProviderFactory{yamlprovider.NewFactory(), envprovider.NewFactory()},
	})
	require.NoError(t, err)
	conf, err := resolver.Resolve(context.Background())
	require.NoError(t, err)
	load := func(key string, cfg any) {
		sub, err := conf.Sub(key)
		require.NoError(t, err)
		require.NoError(t, sub.Unmarshal(cfg), collectorYAML)
		require.NoError(t, confmap.Validate(cfg), collectorYAML)
	}
	if conf.IsSet("connectors") {
		cfg := connector.NewFactory().CreateDefaultConfig().(*connector.Config)
		load("connectors::pii_split", cfg)
		return config.Settings(cfg.Settings)
	}
	cfg := processor.NewFactory().CreateDefaultConfig().(*processor.Config)
	load("processors::pii_redaction", cfg)
	return config.Settings(cfg.Settings)
}

// checkTable puts each attribute on a span of its own, and all events on one.
func checkTable(t *testing.T, walker *otlp.Walker, events bool, table string) {
	t.Helper()
	td := ptrace.NewTraces()
	spans := td.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans()
	withEvents := spans.AppendEmpty()
	var checks []func()
	for line := range strings.Lines(table) {
		cells := row.FindStringSubmatch(line)
		require.NotNil(t, cells, line)
		key, attributes := cells[1], spans.AppendEmpty().Attributes()
		if events {
			event := withEvents.Events().AppendEmpty()
			event.SetName(key)
			key, attributes = "text", event.Attributes()
		}
		attributes.PutStr(key, cells[2])
		checks = append(checks, func() {
			after, _ := attributes.AsRaw()[key].(string)
			assert.Regexp(t, "^"+strings.ReplaceAll(regexp.QuoteMeta(cells[3]), "…", ".+")+"$", after, line)
		})
	}
	walker.Traces(td, nil)
	for _, check := range checks {
		check()
	}
}

func TestEverySettingIsDocumented(t *testing.T) {
	page := readPage(t, "configuration.md")
	for _, path := range settingPaths() {
		name := path[strings.LastIndex(path, "/")+1:]
		assert.True(t, strings.Contains(page, "`"+name+"`") || strings.Contains(page, name+":"), path)
	}
}
