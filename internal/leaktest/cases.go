// Package leaktest loads the cases under testdata/ and judges what a redactor made
// of them. It is for tests only, and shares no code with the redactor.
package leaktest

import (
	"encoding/base64"
	"encoding/json"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Case is one export request and what should become of it.
type Case struct {
	Name string `json:"-"`
	// Signal is "traces" or "logs".
	Signal string `json:"-"`
	// Request is OTLP/JSON.
	Request []byte    `json:"-"`
	Gone    []Planted `json:"gone"`
	Kept    []string  `json:"kept"`
}

// Planted is a sensitive value in a case, decoded. Type may be empty.
type Planted struct {
	Value string `json:"value"`
	Type  string `json:"type"`
}

// All returns the captures and the reported cases. dir is the path of testdata/.
func All(tb testing.TB, dir string) []Case {
	tb.Helper()
	return append(Captures(tb, dir), Reported(tb, dir)...)
}

// Captures returns the telemetry of real SDKs.
func Captures(tb testing.TB, dir string) []Case {
	tb.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "telemetry", "*.expect.json"))
	require.NoError(tb, err)
	require.NotEmpty(tb, paths, "no captures under %s", dir)
	var cases []Case
	for _, path := range paths {
		stem := strings.TrimSuffix(path, ".expect.json")
		c := Case{Name: filepath.Base(stem), Signal: filepath.Ext(stem)[1:]}
		keys := strings.NewReplacer(
			"FAKE"+strings.Repeat("0a1b", 7)+"0aFAKE", "FAKE"+random(34, c.Name+" bearer"),
			strings.Repeat("0a1b", 7), random(28, c.Name+" key"))
		c.Request = []byte(keys.Replace(read(tb, stem+".json")))
		require.NoError(tb, json.Unmarshal([]byte(keys.Replace(read(tb, path))), &c))
		cases = append(cases, c)
	}
	return cases
}

// Reported returns each reported text twice: as a log body, and as a message on a span.
func Reported(tb testing.TB, dir string) []Case {
	tb.Helper()
	var cases []Case
	number := 0
	for line := range strings.Lines(read(tb, filepath.Join(dir, "cases", "reported.jsonl"))) {
		var row struct {
			ID, Text   string
			Gone, Kept []string
		}
		number++
		require.NoError(tb, json.Unmarshal([]byte(fill(line, strconv.Itoa(number))), &row))
		var gone []Planted
		for _, value := range row.Gone {
			gone = append(gone, Planted{Value: value})
		}
		messages := `[{"role":"user","parts":[{"type":"text","content":` + quote(tb, row.Text) + `}]}]`
		log := `{"resourceLogs":[{"scopeLogs":[{"logRecords":[{"body":{"stringValue":` + quote(tb, row.Text) + `}}]}]}]}`
		span := `{"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"` + strings.Repeat("ab", 16) +
			`","spanId":"` + strings.Repeat("cd", 8) + `","name":"chat","attributes":[` +
			`{"key":"gen_ai.input.messages","value":{"stringValue":` + quote(tb, messages) + `}}]}]}]}]}`
		cases = append(cases,
			Case{Name: row.ID + ".logs", Signal: "logs", Request: []byte(log), Gone: gone, Kept: row.Kept},
			Case{Name: row.ID + ".traces", Signal: "traces", Request: []byte(span), Gone: gone, Kept: row.Kept})
	}
	return cases
}

var template = regexp.MustCompile(`\{\{(random (\d+) \w|basic \w|private)\}\}`)

// fill expands the templates that stand for secrets; testdata/README.md lists them.
func fill(text, seed string) string {
	return template.ReplaceAllStringFunc(text, func(match string) string {
		switch parts := template.FindStringSubmatch(match); {
		case parts[1] == "private":
			return "PRIVATE"
		case parts[2] == "":
			return base64.StdEncoding.EncodeToString([]byte("svc_export:" + random(12, seed+match)))
		default:
			n, _ := strconv.Atoi(parts[2])
			return random(n, seed+match)
		}
	})
}

// random returns n letters and digits that depend only on seed.
func random(n int, seed string) string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	hash := fnv.New64a()
	hash.Write([]byte(seed))
	source := rand.New(rand.NewPCG(hash.Sum64(), 0))
	out := make([]byte, n)
	for i := range out {
		out[i] = alphabet[source.IntN(len(alphabet))]
	}
	return string(out)
}

func read(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	require.NoError(tb, err)
	return string(data)
}

func quote(tb testing.TB, text string) string {
	tb.Helper()
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	require.NoError(tb, encoder.Encode(text))
	return strings.TrimSuffix(out.String(), "\n")
}
