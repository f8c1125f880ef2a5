package cli

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the table in docs/entities.md")

type result struct {
	stdout, stderr string
	status         int
}

func run(stdin string, args ...string) result {
	var stdout, stderr bytes.Buffer
	status := Run(args, strings.NewReader(stdin), &stdout, &stderr)
	return result{stdout.String(), stderr.String(), status}
}

func save(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func load(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

// configWith saves a Collector config whose processor has the given settings, in YAML's flow style.
func configWith(t *testing.T, settings string) string {
	return "--config=" + save(t, "collector.yaml", "processors:\n  pii_redaction: {"+settings+"}\n")
}

func TestEntitiesPage(t *testing.T) {
	const path, tableStart = "../../docs/entities.md", "| Entity | What it is |"
	page := load(t, path)
	introduction, _, found := strings.Cut(page, tableStart)
	require.True(t, found)
	current := introduction + run("", "entities", "--markdown").stdout
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(current), 0o600))
		return
	}
	assert.Equal(t, current, page, "run make entities")
}

func TestEntitiesFollowTheSettings(t *testing.T) {
	assert.Contains(t, run("", "entities").stdout, "CREDIT_CARD")
	listed := run("", "entities", "--json", configWith(t, "entities: [PROJECT], custom: [{entity: PROJECT, terms: [x]}]"))
	assert.JSONEq(t, `[{"name": "PROJECT", "description": "Custom"}]`, listed.stdout)
}

func TestConfig(t *testing.T) {
	t.Setenv("REPLACEMENT", "gone")
	const replaced = `{operators: {DEFAULT: {new_value: "${env:REPLACEMENT}"}}}`
	for name, tc := range map[string]struct {
		yaml      string
		args      []string
		want, err string
	}{
		"bare":             {yaml: "processors:\n  pii_redaction:\n", want: "<EMAIL_ADDRESS>"},
		"variable":         {yaml: "processors: {pii_redaction/x: " + replaced + "}", want: "gone"},
		"others' secrets":  {yaml: "exporters: {x: {key: '${vault:a}', b: '${file:/missing}'}}\nprocessors: {batch: '${s3:a}', pii_redaction: " + replaced + "}", want: "gone"},
		"included":         {yaml: "processors: ${file:" + save(t, "part.yaml", "pii_redaction: "+replaced) + "}", want: "gone"},
		"connector":        {yaml: "connectors: {pii_split: {raw: [a], sanitized: [b], raw_records: all, entities: [US_SSN]}}", want: "a@example.com"},
		"extension":        {yaml: "extensions: {pii_api: {tls: '${file:/missing}', screening: " + replaced + "}}", want: "gone"},
		"several alike":    {yaml: "processors: {pii_redaction/a: , pii_redaction/b: {}}", want: "<EMAIL_ADDRESS>"},
		"several":          {yaml: "processors: {pii_redaction/a: , pii_redaction/b: " + replaced + "}", err: "pii_redaction/a, pii_redaction/b with --component"},
		"chosen":           {yaml: "processors: {pii_redaction/a: , pii_redaction/b: " + replaced + "}", args: []string{"--component=pii_redaction/b"}, want: "gone"},
		"merged":           {yaml: "processors: {pii_redaction: }", args: []string{"-c", save(t, "more.yaml", "processors: {pii_redaction: "+replaced+"}")}, want: "gone"},
		"none":             {yaml: "processors: {batch: }", err: `no "pii_redaction"`},
		"unknown key":      {yaml: "processors: {pii_redaction: {entites: [A]}}", err: "entites"},
		"unknown entity":   {yaml: "processors: {pii_redaction: {entities: [MAIL]}}", err: `"MAIL"`},
		"unset variable":   {yaml: "processors: {pii_redaction: {hash_key: '${env:NOT_SET_HERE}', operators: {DEFAULT: {type: hash}}}}", err: "NOT_SET_HERE"},
		"not YAML":         {yaml: "processors:\n\tpii_redaction:", err: "line 2"},
		"no such instance": {yaml: "processors: {pii_redaction: }", args: []string{"--component=x"}, err: `"x"`},
	} {
		t.Run(name, func(t *testing.T) {
			got := run("a@example.com", append([]string{"redact", "--config", save(t, "c.yaml", tc.yaml)}, tc.args...)...)
			assert.Equal(t, tc.want, got.stdout, got.stderr)
			assert.Contains(t, got.stderr, tc.err)
			assert.Equal(t, tc.err != "", got.status == exitTrouble)
		})
	}
}

func TestReveal(t *testing.T) {
	t.Setenv("FIRST_KEY", strings.Repeat("1", 32))
	t.Setenv("OTHER_KEY", strings.Repeat("2", 32))
	settings := configWith(t, `operators: {DEFAULT: {type: encrypt}}, encryption_keys: [{id: k1, key: "${env:FIRST_KEY}"}]`)
	const text = "write to ann@example.com\r\nor bob@example.com"
	encrypted := run(text, "redact", settings).stdout
	require.NotContains(t, encrypted, "example.com")

	assert.Equal(t, result{stdout: text}, run(encrypted, "reveal", settings))
	assert.Equal(t, result{stdout: text}, run(encrypted, "reveal", "--key", "k1=FIRST_KEY"))
	wrong := run(encrypted, "reveal", "--key", "k1=OTHER_KEY")
	assert.Equal(t, encrypted, wrong.stdout)
	assert.Equal(t, exitTrouble, wrong.status)
	assert.Contains(t, wrong.stderr, "line 2")
	assert.Contains(t, run(encrypted, "reveal").stderr, "no key")
	assert.NotContains(t, run(encrypted, "reveal", "--key", "k1=literal").stderr, "literal")
}

func TestUnreadableFilesAreNamed(t *testing.T) {
	good := save(t, "good.txt", "a@example.com\n")
	for _, bad := range []string{"missing.txt", t.TempDir(), save(t, "log.gz", "\x1f\x8b\bpacked"), save(t, "utf16.txt", "a\x00@\x00b\x00.\x00c\x00o\x00")} {
		for _, verb := range []string{"redact", "scan"} {
			got := run("", verb, bad, good)
			assert.Equal(t, exitTrouble, got.status)
			assert.Contains(t, got.stderr, bad)
			assert.Contains(t, got.stdout, "EMAIL_ADDRESS", "the other file is still read")
		}
	}
}

func TestNoInputIsOverwritten(t *testing.T) {
	const content = "a@example.com\n"
	path := save(t, "in.html", content)
	link := filepath.Join(t.TempDir(), "link.html")
	require.NoError(t, os.Link(path, link))
	other := save(t, "a.json", content)
	for _, args := range [][]string{{"redact", "-o", link, path}, {"scan", "--report", link, path}, {"scan", "--report", other, path}} {
		assert.Equal(t, exitTrouble, run("", args...).status)
	}
	appended, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	require.NoError(t, err)
	assert.Equal(t, exitTrouble, Run([]string{"redact", path}, nil, appended, &bytes.Buffer{}))
	require.NoError(t, appended.Close())
	assert.Equal(t, content, load(t, path))
	assert.Equal(t, content, load(t, other))
}

func TestTerminalGetsOnlyText(t *testing.T) {
	var terminal bytes.Buffer
	require.NoError(t, write(escapingWriter{&terminal}, []byte("é\x1b[2J\r\u009b\u202e\tok\r\n")))
	assert.Equal(t, "é\\u001b[2J\\u000d\\u009b\\u202e\tok\n", terminal.String())
}
