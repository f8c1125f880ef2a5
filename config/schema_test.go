package config_test

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap"
	"go.yaml.in/yaml/v3"

	"github.com/scrim/scrim/connector"
)

func compileSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile("schema.json")
	require.NoError(t, err)
	return schema
}

func parseYAML(t *testing.T, text string) (document any) {
	t.Helper()
	require.NoError(t, yaml.Unmarshal([]byte(text), &document))
	return document
}

// settingPaths lists every key that the connector takes, which include the processor's.
func settingPaths() []string { return structPaths(reflect.TypeFor[connector.Config](), "") }

func structPaths(t reflect.Type, above string) (paths []string) {
	if t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for field := range t.Fields() {
		switch name, option, _ := strings.Cut(field.Tag.Get("mapstructure"), ","); {
		case option == "squash":
			paths = append(paths, structPaths(field.Type, above)...)
		case name != "" && field.IsExported():
			paths = slices.Concat(paths, []string{above + "/" + name}, structPaths(field.Type, above+"/"+name))
		}
	}
	return paths
}

// schemaSettings collects the schema of each setting by its path.
func schemaSettings(node any, above string, into map[string]map[string]any) {
	schema, _ := node.(map[string]any)
	properties, _ := schema["properties"].(map[string]any)
	for name, property := range properties {
		into[above+"/"+name] = property.(map[string]any)
		schemaSettings(property, above+"/"+name, into)
	}
	for _, keyword := range []string{"items", "additionalProperties"} {
		if inner, ok := schema[keyword]; ok {
			schemaSettings(inner, above, into)
		}
	}
}

func TestSchemaIsInStepWithTheStructs(t *testing.T) {
	data, err := os.ReadFile("schema.json")
	require.NoError(t, err)
	var document struct {
		Defs map[string]any `json:"$defs"`
	}
	require.NoError(t, json.Unmarshal(data, &document))
	settings := map[string]map[string]any{}
	schemaSettings(document.Defs["settings"], "", settings)
	schemaSettings(document.Defs["connector"], "", settings)
	defaults := confmap.New()
	require.NoError(t, defaults.Marshal(connector.NewFactory().CreateDefaultConfig()))

	var paths []string
	for path, schema := range settings {
		paths = append(paths, path)
		assert.NotEmpty(t, schema["description"], path)
		value := defaults.Get(strings.ReplaceAll(path[1:], "/", confmap.KeyDelimiter))
		if stated, ok := schema["default"]; ok && value != nil {
			assert.EqualValues(t, value, stated, path)
		}
	}
	assert.ElementsMatch(t, settingPaths(), paths)
}

func TestSchemaJudgesConfigs(t *testing.T) {
	schema := compileSchema(t)
	for text, valid := range map[string]bool{
		`processors: {pii_redaction: , batch: {timeout: 1s}}`:                true,
		`processors: {pii_redaction/a: {audit: "${env:AUDIT}", entities: }}`: true,
		`connectors: {pii_split: {sanitized: [traces], media: keep}}`:        true,
		`processors: {pii_redaction/a: {entites: [PERSON]}}`:                 false,
		`processors: {pii_redaction: {entities: []}}`:                        false,
		`processors: {pii_redaction: {sanitized: [traces]}}`:                 false,
		`processors: {pii_redaction: {operators: {DEFAULT: {type: blur}}}}`:  false,
		`processors: {pii_redaction: {custom: [{entity: X}]}}`:               false,
		`extensions: {pii_api: {guard: {release: {mode: chunked}}}}`:         true,
		`extensions: {pii_api: {guard: {tool: {}}}}`:                         false,
		`connectors: {pii_split: {raw: [traces]}}`:                           false,
		`connectors: {pii_split: {sanitized: [traces], raw_records: some}}`:  false,
	} {
		assert.Equal(t, valid, schema.Validate(parseYAML(t, text)) == nil, text)
	}
}
