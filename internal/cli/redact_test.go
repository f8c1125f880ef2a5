package cli

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func logsWith(body string) string {
	return `{"resourceLogs":[{"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"shop"}}]},` +
		`"scopeLogs":[{"scope":{},"logRecords":[{"body":{"stringValue":"` + body + `"}}]}]}]}`
}

func TestRedact(t *testing.T) {
	const pretty = "{\r\n  \"n\" : 1.50,\r\n  \"card\": %s,\r\n  \"password\":\r\n    %s\r\n}\r\n"
	deep := strings.Repeat(`{"a":`, 100) + "1" + strings.Repeat("}", 100)
	for name, tc := range map[string]struct{ in, want string }{
		"empty":        {"", ""},
		"text":         {"to a@example.com\r\n\x1b[0m ok", "to <EMAIL_ADDRESS>\r\n\x1b[0m ok"},
		"pretty JSON":  {fmt.Sprintf(pretty, "4111111111111111", `"hunter2x"`), fmt.Sprintf(pretty, `"<CREDIT_CARD>"`, `"<SECRET>"`)},
		"JSON Lines":   {"[4111111111111111]\n{\"a\": \"b\n[4111111111111111]\n", "[\"<CREDIT_CARD>\"]\n{\"a\": \"b\n[\"<CREDIT_CARD>\"]\n"},
		"clean OTLP":   {strings.ReplaceAll(logsWith("fine"), ":", " : "), strings.ReplaceAll(logsWith("fine"), ":", " : ")},
		"beside OTLP":  {`{"by":"a@example.com", "resourceSpans":[]}`, `{"by":"<EMAIL_ADDRESS>", "resourceSpans":[]}`},
		"one bad line": {"a@example.com\nsee " + deep + "\nlast\n", "<EMAIL_ADDRESS>\n<WITHHELD>\nlast\n"},
		"deep JSON":    {deep + "\n{}\n", "\"<WITHHELD>\"\n{}\n"},
	} {
		t.Run(name, func(t *testing.T) {
			got := run(tc.in, "redact")
			assert.Equal(t, tc.want, got.stdout)
			assert.Equal(t, exitClean, got.status)
			assert.Equal(t, strings.Contains(tc.want, "WITHHELD"), got.stderr != "", got.stderr)
		})
	}
}

func TestRedactOTLP(t *testing.T) {
	noAudit := configWith(t, "audit: false")
	assert.Equal(t, logsWith("<EMAIL_ADDRESS>")+"\n"+logsWith("fine"), run(logsWith("a@example.com")+"\n"+logsWith("fine"), "redact", noAudit).stdout)

	for name, tc := range map[string]struct {
		in, says string
		status   int
	}{
		"unknown field": {strings.Replace(logsWith("fine"), `"body"`, `"note":"a@example.com","body"`, 1), "does not define", exitClean},
		"repeated name": {strings.Replace(logsWith("fine"), `"body"`, `"severityText":"a@example.com","severityText":"","body"`, 1), "", exitClean},
		"wrong type":    {strings.Replace(logsWith("fine"), `"body"`, `"traceId":"a@example.com","body"`, 1), `line 1: "traceId" has a value`, exitTrouble},
		"cut off":       {strings.TrimSuffix(logsWith("a@example.com"), "]}"), "line 1: OTLP/JSON is cut off", exitTrouble},
	} {
		t.Run(name, func(t *testing.T) {
			got := run(tc.in+"\n"+logsWith("next")+"\n", "redact")
			assert.NotContains(t, got.stdout+got.stderr, "example.com")
			assert.Contains(t, got.stdout, logsWith("next"))
			assert.Contains(t, got.stderr, tc.says)
			assert.Equal(t, tc.status, got.status)
		})
	}
}

func TestOnlyOTLPHasMessageContent(t *testing.T) {
	withhold := configWith(t, "message_content: withhold")
	assert.Empty(t, run(logsWith("fine")+"\n\n", "redact", withhold).stderr)
	assert.Contains(t, run(`{"role":"user","content":"Hello"}`, "redact", withhold).stderr, "applies to OTLP only")
}

func TestRedactCaptures(t *testing.T) {
	expectations, err := filepath.Glob("../../testdata/*/*.expect.json")
	require.NoError(t, err)
	require.NotEmpty(t, expectations)
	for _, path := range expectations {
		var expected struct {
			Gone []struct{ Type, Value string }
		}
		require.NoError(t, json.Unmarshal([]byte(load(t, path)), &expected))
		got := run("", "redact", strings.Replace(path, ".expect", "", 1))
		require.Equal(t, exitClean, got.status, got.stderr)
		require.True(t, json.Valid([]byte(got.stdout)), path)
		for _, gone := range expected.Gone {
			require.NotEmpty(t, gone.Value)
			assert.False(t, strings.Contains(got.stdout, gone.Value), "%s: %s", path, gone.Type)
		}
	}
}

func TestLargeDocumentKeepsKeysAsContext(t *testing.T) {
	const layout = `{"password": [%s], "rows": [%s{"x": 1}], "card": %s}`
	in := fmt.Sprintf(layout, strings.Repeat(`"hunter2x", `, 30)+`"hunter2x"`, strings.Repeat(`{"to": "a@example.com"}, `, 30), "4111111111111111")
	want := fmt.Sprintf(layout, strings.Repeat(`"<SECRET>", `, 30)+`"<SECRET>"`, strings.Repeat(`{"to": "<EMAIL_ADDRESS>"}, `, 30), `"<CREDIT_CARD>"`)
	assert.Equal(t, result{stdout: want}, run(in, "redact", configWith(t, "limits: {max_value_bytes: 100}")))
}

func TestNamesInALargeDocumentStayApart(t *testing.T) {
	got := run(`{"a@example.com": 1, "b@example.com": 2, "c": 3}`, "redact", configWith(t, "limits: {max_value_bytes: 30}"))
	assert.Equal(t, `{"<EMAIL_ADDRESS>": 1, "<EMAIL_ADDRESS>_2": 2, "c": 3}`, got.stdout)
}

func TestLongInputStaysInOrderAndKeysStayWhole(t *testing.T) {
	const label = "PRIVATE KEY-----\n"
	key := "-----BEGIN " + label + strings.Repeat(strings.Repeat("Qk9", 21)+"x\n", 26) + "-----END " + label
	redacted := run(key, "redact").stdout
	require.NotContains(t, redacted, "Qk9")
	var in, want strings.Builder
	for i := range 600 {
		fmt.Fprintf(&in, "entry %d\n%s", i, key)
		fmt.Fprintf(&want, "entry %d\n%s", i, redacted)
	}
	assert.Equal(t, want.String(), run(in.String(), "redact").stdout)
}

func TestFilesDoNotRunTogether(t *testing.T) {
	output := filepath.Join(t.TempDir(), "out.txt")
	assert.Equal(t, result{}, run("two", "redact", "-o", output, save(t, "a", "one"), "-"))
	assert.Equal(t, "one\ntwo", load(t, output))
	assert.Equal(t, result{stdout: "two"}, run("two", "redact", "-o", "-"))
}

func TestSavedForms(t *testing.T) {
	for _, clean := range []string{"first\nzoë@example.com, 4111 1111 1111 1111\n", "{\n\"to\": \"zoë@example.com\"}\n", logsWith("zoë@example.com") + "\n"} {
		want := run(clean, "scan", "--show-values")
		require.Equal(t, exitFindings, want.status)
		crlf := strings.ReplaceAll(clean, "\n", "\r\n")
		forms := []string{crlf, strings.ReplaceAll(clean, "\n", "\r"), "\ufeff" + clean}
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
			require.NoError(t, err)
			forms = append(forms, encoded)
		}
		for _, form := range forms {
			assert.Equal(t, want, run(form, "scan", "--show-values"))
		}
	}
}

func TestOtherEncodings(t *testing.T) {
	for name, tc := range map[string]struct {
		line, says string
		status     int
	}{
		"Latin-1":           {"la cr\xe9\xe9e zo\xeb@example.com", "was read as Latin-1", exitFindings},
		"cut-off character": {"包裹在夜\xe9\x87", "was read as Latin-1", exitClean},
		"Windows-1251":      {"\xc8\xe2\xe0\xed \xcf\xe5\xf2\xf0\xee\xe2", "neither UTF-8 nor Latin-1", exitTrouble},
	} {
		got := run("ok\n"+tc.line+"\n", "scan")
		assert.Regexp(t, "line 2: .*"+tc.says, got.stderr, name)
		assert.Equal(t, tc.status, got.status, name)
	}
}

func TestSwappedNamesLoseNothing(t *testing.T) {
	log := save(t, "app.log", "one")
	assert.Equal(t, exitTrouble, run("", "redact", "-o", log, log+".redacted").status)
	assert.Equal(t, "one", load(t, log))
}

func TestEveryRowOfALongCSV(t *testing.T) {
	const rows = 5000
	table := func(dob string) string {
		return "id,joined,dob,note\r\n" + strings.Repeat("7,2020-01-02,"+dob+",paid in full and on time as ever\r\n", rows)
	}
	assert.True(t, run(table("1985-03-14"), "redact").stdout == table("<DATE_OF_BIRTH>"))
	found := run(table("1985-03-14"), "scan").stdout
	assert.Equal(t, rows, strings.Count(found, ":14  DATE_OF_BIRTH"))
	assert.True(t, strings.Contains(found, fmt.Sprintf("<stdin>:%d:14 ", rows+1)))

	for _, top := range []string{"sep=,\r\n", "Customers, all regions\r\n\r\n", "Customers,,,\r\n,,,\r\n"} {
		titled := func(dob string) string { return top + table(dob) }
		assert.True(t, run(titled("1985-03-14"), "redact").stdout == titled("<DATE_OF_BIRTH>"), top)
	}
	spaced := func(dob string) string { return strings.NewReplacer(",", ", ", "note", "phone").Replace(table(dob)) }
	assert.True(t, run(spaced("1985-03-14"), "redact").stdout == spaced("<DATE_OF_BIRTH>"))

	names := "Daniel Ferreira,Maria Okafor\n" // no header, though it looks like one
	assert.True(t, run(strings.Repeat(names, rows), "redact").stdout == strings.Repeat("<PERSON>,<PERSON>\n", rows))
}
