package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
)

func parse(text string) (Settings, error) {
	var raw map[string]any
	if err := yaml.Unmarshal([]byte(text), &raw); err != nil {
		return Settings{}, err
	}
	s := Default()
	if err := confmap.NewFromStringMap(raw).Unmarshal(&s); err != nil {
		return s, err
	}
	return s, confmap.Validate(s)
}

func redact(t *testing.T, settings, text string) string {
	t.Helper()
	s, err := parse(settings)
	require.NoError(t, err, settings)
	r, err := s.Redactor()
	require.NoError(t, err)
	return r.Redact("", text).String()
}

func TestAKeyWithNoValueMeansTheDefault(t *testing.T) {
	for _, settings := range []string{
		"", "entities:", "exclude_entities: []", "phone_regions:", "name_threshold:", "custom:", "allow:", "operators:",
		"operators: {DEFAULT: }", "hash_key:", "fields:", "message_content:", "media:", "audit:", "limits:", "limits: {max_depth: }",
	} {
		assert.Equal(t, "<EMAIL_ADDRESS>", redact(t, settings, "ines@example.com"), settings)
		s, _ := parse(settings)
		assert.True(t, s.Audits(), settings)
	}
}

func TestAListMayBeOneString(t *testing.T) {
	assert.Equal(t, "<EMAIL_ADDRESS> 203.0.113.9", redact(t, "entities: US_SSN, EMAIL_ADDRESS", "ines@example.com 203.0.113.9"))
	// A comma in a pattern, a term or a value is part of it.
	assert.Equal(t, "ab@example.com", redact(t, `allow: {patterns: '[a-z]{1,3}@example\.com'}`, "ab@example.com"))
	assert.Equal(t, "<X> and inc", redact(t, `custom: [{entity: X, terms: "acme, inc"}]`, "acme, inc and inc"))
}

func TestBadSettingsAreQuoted(t *testing.T) {
	for settings, want := range map[string]string{
		"entites: [PERSON]":                       "entites",
		"limits: {max_bytes: 1}":                  "max_bytes",
		"custom: [{entity: X, regex: a}]":         "regex",
		"entities: []":                            `"entities" is empty`,
		"entities: ''":                            `"entities" is empty`,
		"entities: [EMAIL]":                       `"EMAIL"`,
		"entities: [person]":                      `did you mean "PERSON"`,
		"exclude_entities: [IP]":                  `"IP"`,
		"phone_regions: []":                       `"phone_regions" is empty`,
		"phone_regions: [XX]":                     `"XX"`,
		"name_threshold: 0":                       `"name_threshold"`,
		"name_threshold: 50":                      `"name_threshold"`,
		"name_threshold: .nan":                    `"name_threshold"`,
		"operators: {DEFAULT: {type: blur}}":      `"blur"`,
		"operators: {EMAIL: {type: mask}}":        `"EMAIL"`,
		"operators: {DEFAULT: {type: hash}}":      "hash_key",
		"fields: [{keys: [a], action: delete}]":   `"delete"`,
		"message_content: drop":                   `"message_content" must be screen or withhold, not "drop"`,
		"media: screen":                           `"media"`,
		"limits: {max_depth: 0}":                  `"limits::max_depth"`,
		"limits: {max_value_bytes: -1}":           `"limits::max_value_bytes"`,
		"chunk_events: ['']":                      `"chunk_events"`,
		"unscreened_pipelines: [host]":            `"host" is not a pipeline`,
		"custom: [{entity: X, terms_file: none}]": `"terms_file" of custom entity "X": open none`,
	} {
		_, err := parse(settings)
		assert.ErrorContains(t, err, want, settings)
	}
}

func TestUnscreenedPipelinesAreValidOutsideACollector(t *testing.T) {
	_, err := parse("unscreened_pipelines: [metrics/host]")
	assert.NoError(t, err)
}

func TestKeys(t *testing.T) {
	key := strings.Repeat("ab", 16)
	hash := func(key string) string {
		return redact(t, fmt.Sprintf("{hash_key: %q, operators: {DEFAULT: {type: hash}}}", key), "ines@example.com")
	}
	assert.Equal(t, hash(key), hash(key+"\r\n"), "a key from a file has a line end")

	s, err := parse(fmt.Sprintf("{hash_key: %s, encryption_keys: [{id: k1, key: %[1]s}]}", key))
	require.NoError(t, err)
	printed := confmap.New()
	require.NoError(t, printed.Marshal(s))
	assert.NotContains(t, fmt.Sprintf("%v %+v %#v", printed.ToStringMap(), s, s), key)
}

func TestTermsFiles(t *testing.T) {
	const lines = "Bluebird\r\n\r\n  Café Noir \r\n"
	encode := func(order unicode.Endianness, bom unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, bom).NewEncoder().String(lines)
		require.NoError(t, err)
		return text
	}
	settings := func(content string) string {
		path := filepath.Join(t.TempDir(), "terms.txt")
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		return fmt.Sprintf("custom: [{entity: X, terms: [Wren], terms_file: %q}]", path)
	}

	for _, content := range []string{
		"Bluebird\nCafé Noir", lines, "\uFEFF" + lines,
		"\"Bluebird\",,\n,,\nCafé Noir;\n", "Bluebird\nCafé Noir\nAcme, Inc.\nLee, Kim\n\"1,2\"\n", "- Bluebird\r- 'Café Noir'\r",
		encode(unicode.LittleEndian, unicode.UseBOM), encode(unicode.BigEndian, unicode.UseBOM),
	} {
		assert.Equal(t, "<X>, <X>, <X>", redact(t, settings(content), "Bluebird, Café Noir, Wren"), "%q", content)
	}
	for content, want := range map[string]string{
		"Caf\xe9": "save it as UTF-8",
		encode(unicode.LittleEndian, unicode.IgnoreBOM): "save it as UTF-8",
		"Wren\r\n-----\r\n":                             "terms.txt: line 2 has no letter or digit",
		"id;name\n7;Wren\n":                             "more than one column",
		"\r\n":                                          "holds no terms",
	} {
		_, err := parse(settings(content))
		assert.ErrorContains(t, err, want, "%q", content)
	}
}
