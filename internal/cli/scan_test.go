package cli

import (
	"encoding/json"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/internal/cli/report"
)

type scanned struct {
	Findings []finding
	Summary  report.Summary
}

func scanJSON(t *testing.T, stdin string, args ...string) (s scanned) {
	got := run(stdin, append([]string{"scan", "--json"}, args...)...)
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &s), got.stderr)
	return s
}

func TestScanHidesValues(t *testing.T) {
	const text = "first\né ann@example.com\n"
	hidden := run(text, "scan")
	assert.Equal(t, exitFindings, hidden.status)
	assert.Regexp(t, `^<stdin>:2:3  EMAIL_ADDRESS  \S+\n\nBy entity\n +1  EMAIL_ADDRESS\n\n1 finding in 1 file\n$`, hidden.stdout)
	assert.NotContains(t, run(text, "scan", "--json").stdout, "ann@")
	assert.Contains(t, run(text, "scan", "--show-values").stdout, "ann@example.com")
	assert.NotContains(t, run(text, "scan", "--summary").stdout, "<stdin>")
}

func TestScanStatus(t *testing.T) {
	assert.Equal(t, result{stdout: "0 findings in 1 file\n"}, run("nothing <EMAIL_ADDRESS> <WITHHELD>", "scan"))
	assert.Empty(t, scanJSON(t, "nothing").Findings)
	assert.Equal(t, exitClean, run("a@example.com", "scan", configWith(t, "operators: {DEFAULT: {type: keep}}")).status)
	assert.Equal(t, exitFindings, run("too long to screen", "scan", configWith(t, "limits: {max_value_bytes: 8}")).status)
	assert.Equal(t, exitTrouble, run("", "scan", "--no-such-flag").status)
}

func TestScanNamesKeys(t *testing.T) {
	s := scanJSON(t, `{"a": {"to": ["x@example.com"], "y@example.com": {"z@example.com": 1}}, "cc": "w@example.com"}`+"\n"+logsWith("v@example.com"))
	var keys []string
	for _, f := range s.Findings {
		keys = append(keys, f.Key)
	}
	assert.Equal(t, []string{"to", "<EMAIL_ADDRESS>", "<EMAIL_ADDRESS>", "cc", "log.body"}, keys)
	assert.Equal(t, "log record 1", s.Findings[4].Record)
	assert.Equal(t, 2, s.Findings[4].Line)
	assert.Equal(t, report.Tally{"shop": 1}, s.Summary.ByService)
	assert.Equal(t, report.Tally{"EMAIL_ADDRESS": 5}, s.Summary.ByEntity)
}

func TestScanReadsFieldsThatOTLPDoesNotDefine(t *testing.T) {
	in := strings.Replace(logsWith("4111 1111 1111 1111"), `"body"`, `"note":"a@example.com","body"`, 1)
	s := scanJSON(t, in)
	assert.Equal(t, report.Tally{"EMAIL_ADDRESS": 1, "CREDIT_CARD": 1}, s.Summary.ByEntity)
	assert.Equal(t, report.Tally{"note": 1, "log.body": 1}, s.Summary.ByKey)
}

func TestListingHoldsNoControlCharacters(t *testing.T) {
	got := run("", "scan", "--show-values", save(t, "a\x1b[2J.json", `{"k\u001b]0;x\n": "a@example.com"}`))
	assert.NotContains(t, got.stdout, "\x1b")
	assert.Contains(t, got.stdout, `k\u001b]0;x\u000a`)
}

func TestReport(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.html")
	in := `{"<img src=x>": "<script>alert(1)</script> ann@example.com"}` + "\n" + logsWith("4111 1111 1111 1111")
	got := run(in, "scan", "--show-values", "--report", path, configWith(t, "operators: {DEFAULT: {type: keep}}"))
	require.Empty(t, got.stderr)
	page := load(t, path)
	for _, present := range []string{"By entity", "By service", "By key", "shop", "<mark>&lt;EMAIL_ADDRESS&gt;</mark>", "&lt;script&gt;"} {
		assert.Contains(t, page, present)
	}
	for _, absent := range []string{"ann@", "4111", "<script", "<img", "://"} {
		assert.NotContains(t, page, absent)
	}
}

func TestScanJSONL(t *testing.T) {
	got := run("\ufeff"+`{"text": "é a@example.com", "spans": []}`+"\r\n\n"+`{"text": ""}`, "scan", "--jsonl")
	assert.Equal(t, result{stdout: `{"spans":[{"start":3,"end":16,"type":"EMAIL_ADDRESS"}]}` + "\n" + `{"spans":[]}` + "\n"}, got)

	bad := run(`{"text": ""}`+"\nprivate\n", "scan", "--jsonl")
	assert.Equal(t, result{`{"spans":[]}` + "\n", "scrim: <stdin>: line 2 is not a JSON object with a \"text\" string\n", exitTrouble}, bad)
}

func TestScanListsLogRecordsInOrder(t *testing.T) {
	const count = 1200 // more than are screened at a time
	var records []string
	for i := range count {
		records = append(records, `{"body":{"stringValue":"`+[]string{"to", "mail for", "42"}[i%3]+` a@example.com"}}`)
	}
	s := scanJSON(t, `{"resourceLogs":[{"scopeLogs":[{"logRecords":[`+strings.Join(records, ",")+`]}]}]}`)
	require.Len(t, s.Findings, count)
	for i, f := range s.Findings {
		require.Equal(t, "log record "+strconv.Itoa(i+1), f.Record)
	}
}
