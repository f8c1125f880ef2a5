package input

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func split(source io.Reader, maxDocumentBytes int) (records []Record, err error) {
	err = Split(source, Options{MaxDocumentBytes: maxDocumentBytes}, func(batch []Record) error {
		records = append(records, batch...)
		return nil
	})
	return records, err
}

// outline writes each part but Syntax as its kind's initial, its path and its text, with | between records.
func outline(records []Record) string {
	var described []string
	for _, record := range records {
		var parts []string
		for _, part := range record {
			if part.Kind != Syntax && strings.TrimSpace(part.Text) != "" {
				parts = append(parts, " TDMOB"[part.Kind:part.Kind+1]+strings.Join(part.Path, "/")+":"+strings.TrimSpace(part.Text))
			}
		}
		if len(parts) > 0 {
			described = append(described, strings.Join(parts, " "))
		}
	}
	return strings.Join(described, " | ")
}

var shapes = map[string]struct{ stream, want string }{
	"text":              {"one\n\ntwo", "T:one\n\ntwo"},
	"bracketed log":     {"[INFO] a\n[1] b\n{c}\n", "T:[INFO] a\n[1] b\n{c}"},
	"JSON Lines":        {"{\"a\":1}\r\n\n [2] \n", `D:{"a":1} | D:[2]`},
	"joined documents":  {`{"a":1}{"b":2}`, `D:{"a":1} | D:{"b":2}`},
	"pretty":            {"{\n \"a\": [\n  1\n ]\n}\n", "D:{\n \"a\": [\n  1\n ]\n}"},
	"document in text":  {"see\n{\"a\":1}\nend\n", `T:see D:{"a":1} T:end`},
	"line cut short":    {"{\"a\":\n{\"b\":1}\n{\"c\":2}\n", `T:{"a": D:{"b":1} D:{"c":2}`},
	"OTLP":              {`{"note":1,"resourceLogs":[{}]}`, `M:"note" Mnote:1 | M:"resourceLogs" OresourceLogs:[{}]`},
	"wrapped OTLP":      {`[{"resource_spans": []}]`, `M:"resource_spans" O/resource_spans:[]`},
	"OTLP cut short":    {"{\"resourceLogs\":[{\"a\n{}\n", `B:{"resourceLogs":[{"a | D:{}`},
	"OTLP in a string":  {`{"a":"\"resourceLogs\":["}`, `D:{"a":"\"resourceLogs\":["}`},
	"document too long": {`{"k":[{"a":"0123456789012345678901234567890"},12345678901234567890]}`, `M:"k" Mk/:{"a":"0123456789012345678901234567890"} | Mk/:12345678901234567890`},
}

func TestShapes(t *testing.T) {
	for name, tc := range shapes {
		t.Run(name, func(t *testing.T) {
			for _, source := range []io.Reader{strings.NewReader(tc.stream), iotest.OneByteReader(strings.NewReader(tc.stream))} {
				records, err := split(source, 50)
				require.NoError(t, err)
				assert.Equal(t, tc.want, outline(records))
			}
		})
	}
}

func TestLongTextIsCutBetweenThings(t *testing.T) {
	const block = "key:\nvalue\nlist\n  item\n-----BEGIN X-----\nAAAA\n\nBBBB\n-----END X-----\n"
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		records, err := split(strings.NewReader(strings.ReplaceAll(strings.Repeat(block, 2000), "\n", lineEnd)), 50)
		require.NoError(t, err)
		assert.Len(t, records, 9)
		for _, record := range records {
			assert.Regexp(t, `^(key:|list|-----BEGIN)`, record[0].Text[:20])
		}
	}
}

func TestBrokenDocumentsAreNamedByLine(t *testing.T) {
	for stream, want := range map[string]string{
		"{\n\"resourceSpans\": [\n{},\n]\n}\n":    "line 3: OTLP/JSON is cut off",
		"\n[" + strings.Repeat("1,\n", 100) + "x": "line 102: a large JSON document is cut off",
	} {
		_, err := split(strings.NewReader(stream), 50)
		assert.ErrorContains(t, err, want)
	}
}

func TestReadErrorIsReturned(t *testing.T) {
	failure := errors.New("disk")
	records, err := split(io.MultiReader(strings.NewReader("one\n"), iotest.ErrReader(failure)), 50)
	require.ErrorIs(t, err, failure)
	assert.Equal(t, "T:one", outline(records))
}

func TestLiveSourceIsPassedOnWhileOpen(t *testing.T) {
	source, sink := io.Pipe()
	go func() { _, _ = io.WriteString(sink, "one\n") }()
	var got string
	require.NoError(t, Split(source, Options{Live: true}, func(batch []Record) error {
		got = outline(batch)
		return sink.Close()
	}))
	assert.Equal(t, "T:one", got)
}

func FuzzSplit(f *testing.F) {
	for _, tc := range shapes {
		f.Add(tc.stream)
	}
	f.Fuzz(func(t *testing.T, stream string) {
		records, err := split(strings.NewReader(stream), 40)
		var joined strings.Builder
		for _, record := range records {
			for _, part := range record {
				require.Equal(t, Position{1, 1}.After(joined.String()).Line, part.At.Line)
				joined.WriteString(part.Text)
			}
		}
		require.True(t, strings.HasPrefix(stream, joined.String()))
		require.True(t, err != nil || joined.Len() == len(stream), "input was lost")
	})
}
