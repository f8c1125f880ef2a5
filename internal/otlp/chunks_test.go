package otlp

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"pgregory.net/rapid"
)

const (
	chunkEvent    = "gen_ai.content.completion.chunk"
	chunkSettings = `{chunk_events: [my.token], custom: [{entity: CANARY, terms: [SYNTHETIC-PRIVATE-42]}]}`
)

var someSpan = pcommon.SpanID{1}

func openAIChunk(choice int, piece, finish string) string {
	return fmt.Sprintf(`{"choices":[{"index":%d,"delta":{"content":%s},"finish_reason":%s}]}`, choice, must(json.Marshal(piece)), finish)
}

func openAIPiece(chunk string) string {
	var parsed struct {
		Choices []struct{ Delta struct{ Content string } }
	}
	if json.Unmarshal([]byte(chunk), &parsed) != nil {
		return "(no longer JSON)"
	}
	return parsed.Choices[0].Delta.Content
}

func adkResponse(piece, finish string) string {
	raw := fmt.Sprintf(`{"candidates":[{"content":{"parts":[{"text":%s}],"role":"model"}%s,"index":0}]}`, must(json.Marshal(piece)), finish)
	return "\nLLM Response:" + adkText + piece + adkCalls + adkRaw + raw + adkRule
}

// logForm is one way to put a piece in a log record, and to get it out again.
type logForm struct {
	write func(record plog.LogRecord, piece string)
	read  func(record plog.LogRecord) string
}

func readBody(r plog.LogRecord) string { return r.Body().Str() }

func writeADK(r plog.LogRecord, piece string) { r.Body().SetStr(adkResponse(piece, "")) }

var logForms = map[string]logForm{
	"body": {func(r plog.LogRecord, piece string) { r.SetEventName(chunkEvent); r.Body().SetStr(piece) }, readBody},
	"attribute": {
		func(r plog.LogRecord, piece string) {
			r.Attributes().PutStr("event.name", "my.token")
			r.Attributes().PutStr("my.fragment", piece)
		},
		func(r plog.LogRecord) string { return stringAt(r.Attributes(), "my.fragment") },
	},
	"map": {
		func(r plog.LogRecord, piece string) {
			r.SetEventName(chunkEvent)
			r.Body().SetEmptyMap().PutEmptyMap("delta").PutStr("content", piece)
			r.Body().Map().PutInt("index", int64(r.Timestamp()))
		},
		func(r plog.LogRecord) string {
			delta, _ := r.Body().Map().Get("delta")
			return stringAt(delta.Map(), "content")
		},
	},
	"json": {
		func(r plog.LogRecord, piece string) {
			r.SetEventName(chunkEvent)
			r.Body().SetStr(openAIChunk(0, piece, "null"))
		},
		func(r plog.LogRecord) string { return openAIPiece(r.Body().Str()) },
	},
	"own json": {
		func(r plog.LogRecord, piece string) {
			r.SetEventName("my.token")
			r.Body().SetStr(`{"text":` + string(must(json.Marshal(piece))) + `}`)
		},
		func(r plog.LogRecord) string {
			var parsed struct{ Text string }
			_ = json.Unmarshal([]byte(r.Body().Str()), &parsed)
			return parsed.Text
		},
	},
	"adk text": {writeADK, func(r plog.LogRecord) string { return parseADKLog(r.Body().Str()).section(adkText) }},
	"adk raw": {writeADK, func(r plog.LogRecord) string {
		_, rest, _ := strings.Cut(parseADKLog(r.Body().Str()).section(adkRaw), `"text":`)
		var piece string
		_ = json.NewDecoder(strings.NewReader(rest)).Decode(&piece)
		return piece
	}},
}

// throughLogs sends the pieces as one batch and returns what they became.
func throughLogs(w *Walker, form logForm, pieces []string) []string {
	ld, records := newLogs()
	for i, piece := range pieces {
		record := records.AppendEmpty()
		record.SetTimestamp(pcommon.Timestamp(i + 1))
		record.SetSpanID(someSpan)
		form.write(record, piece)
	}
	w.Logs(ld, nil)
	var out []string
	for _, record := range records.All() {
		out = append(out, form.read(record))
	}
	return out
}

func throughEvents(w *Walker, name, key string, pieces []string) []string {
	td, span := newSpan()
	for _, piece := range pieces {
		event := span.Events().AppendEmpty()
		event.SetName(name)
		event.Attributes().PutStr(key, piece)
		event.Attributes().PutStr("gen_ai.response.id", "4929")
	}
	w.Traces(td, nil)
	var out []string
	for _, event := range span.Events().All() {
		out = append(out, stringAt(event.Attributes(), key))
	}
	return out
}

func TestPlaceholderGoesInTheFirstPiece(t *testing.T) {
	w := newWalker(t, chunkSettings)
	pieces, want := []string{"Code SYNTHETIC-", "PRIV", "ATE-42 is set"}, []string{"Code <CANARY>", "", " is set"}
	for name, key := range map[string]string{
		chunkEvent: "gen_ai.completion", "llm.content.completion.chunk": "content", "new_token": "token", "my.token": "my.fragment",
	} {
		assert.Equal(t, want, throughEvents(w, name, key, pieces), name)
	}
	assert.Equal(t, pieces, throughEvents(w, "other.event", "content", pieces))
}

// The telltale characters of a value are in neither the text around it nor a
// placeholder, so a piece that survives shows.
var planted = []struct{ value, placeholder, telltale string }{
	{"qzx.jkq@zxq.jp", "<EMAIL_ADDRESS>", "qzxjk@"},
	{"4929 3626 6841 4299", "<CREDIT_CARD>", "0123456789"},
	{"+44 20 7946 0813", "<PHONE_NUMBER>", "0123456789"},
	{"536-40-7102", "<US_SSN>", "0123456789"},
	{"203.0.113.77", "<IP_ADDRESS>", "0123456789"},
	{"ES29 2100 0418 6272 5012 5881", "<IBAN_CODE>", "0123456789"},
	{"SYNTHETIC-PRIVATE-42", "<CANARY>", "0123456789V"},
}

func TestNoCutWithinABatchLeaks(t *testing.T) {
	w := newWalker(t, chunkSettings)
	for _, p := range planted {
		text, want := " so use "+p.value+" for now ", " so use "+p.placeholder+" for now "
		for cut := 1; cut < len(text)-3; cut++ {
			pieces := []string{text[:cut], text[cut : cut+3], text[cut+3:]}
			require.Equal(t, want, strings.Join(throughEvents(w, "new_token", "token", pieces), ""), "events %q", pieces)
			for name, form := range logForms {
				require.Contains(t, strings.Join(throughLogs(w, form, pieces), ""), " use "+p.placeholder+" for ", "%s %q", name, pieces)
			}
		}
	}
}

func TestNoCutAcrossTwoBatchesLeaks(t *testing.T) {
	w := newWalker(t, chunkSettings)
	for _, p := range planted {
		text := "so use " + p.value + " for now"
		for cut := 1; cut < len(text); cut++ {
			for name, form := range logForms {
				out := throughLogs(w, form, []string{text[:cut]})[0] + throughLogs(w, form, []string{text[cut:]})[0]
				require.False(t, strings.ContainsAny(out, p.telltale), "%s: %q + %q became %q", name, text[:cut], text[cut:], out)
			}
		}
	}
}

func TestNoMixOfRecordsAndBatchesLeaks(t *testing.T) {
	w := newWalker(t, chunkSettings)
	names := slices.Sorted(maps.Keys(logForms))
	property := rapid.Custom(func(t *rapid.T) string {
		p := rapid.SampledFrom(planted).Draw(t, "planted")
		form := logForms[rapid.SampledFrom(names).Draw(t, "form")]
		var out, batch []string
		for rest := "so use " + p.value + " for now"; rest != ""; {
			n := rapid.IntRange(1, min(len(rest), 9)).Draw(t, "length")
			batch, rest = append(batch, rest[:n]), rest[n:]
			if rest == "" || rapid.Bool().Draw(t, "batch ends") {
				out, batch = append(out, throughLogs(w, form, batch)...), nil
			}
		}
		if strings.ContainsAny(strings.Join(out, ""), p.telltale) {
			return fmt.Sprintf("%q became %q", p.value, out)
		}
		return ""
	})
	for seed := range 300 {
		require.Empty(t, property.Example(seed), "seed %d", seed)
	}
}

func TestEdgesAreOpenOnlyWhereTheRunMayGoOn(t *testing.T) {
	type record struct{ event, body, attributes string }
	chunk := func(body, attributes string) record { return record{chunkEvent, body, attributes} }
	request := record{body: "\nLLM Request:" + adkInstruction + "be brief" + adkContents + adkFunctions + adkRule}
	const stop = `,"finish_reason":"STOP"`
	unstreamed := strings.Replace(adkResponse("alpha and omega", stop), `{"cand`, `{"sdk_http_response":{"headers":{"Content-Type":"application/json"}},"cand`, 1)

	for name, c := range map[string]struct {
		records []record
		kept    string // of alpha, mid and omega
	}{
		"no marks":          {[]record{chunk("alpha mid", ""), chunk(" and omega", "")}, "mid"},
		"after a prompt":    {[]record{{event: "gen_ai.user.message"}, chunk("alpha and omega", "")}, "alpha"},
		"before an answer":  {[]record{chunk("alpha and omega", ""), {event: "gen_ai.choice"}}, "omega"},
		"other log lines":   {[]record{{body: "tick"}, chunk("alpha and omega", ""), {body: "tock"}}, ""},
		"numbered":          {[]record{chunk("alpha mid", "chunk.index: 0"), chunk(" and omega", "{chunk.index: 1, finish_reason: stop}")}, "alpha mid omega"},
		"a gap":             {[]record{chunk("alpha mid", "chunk.index: 0"), chunk("x omega", "{chunk.index: 2, finish_reason: stop}")}, "alpha omega"},
		"finished in JSON":  {[]record{chunk(openAIChunk(0, "alpha and omega", "null"), ""), chunk(openAIChunk(0, "", `"stop"`), "")}, "omega"},
		"one choice is not": {[]record{chunk(openAIChunk(1, "alpha and omega", "null"), ""), chunk(openAIChunk(0, "", `"stop"`), "")}, ""},
		"adk whole":         {[]record{request, {body: adkResponse("alpha m", "")}, {body: adkResponse("id omega", stop)}}, "alpha omega"},
		"adk last chunk":    {[]record{{body: adkResponse("alpha and omega", stop)}}, "omega"},
		"adk not streamed":  {[]record{{body: unstreamed}}, "alpha omega"},
	} {
		t.Run(name, func(t *testing.T) {
			ld, records := newLogs()
			for _, r := range c.records {
				record := records.AppendEmpty()
				record.SetSpanID(someSpan)
				record.SetEventName(r.event)
				record.Body().SetStr(r.body)
				fill(t, record.Attributes(), r.attributes)
			}
			newWalker(t, "").Logs(ld, nil)
			out := string(must(new(plog.JSONMarshaler).MarshalLogs(ld)))
			kept := slices.DeleteFunc([]string{"alpha", "mid", "omega"}, func(word string) bool { return !strings.Contains(out, word) })
			assert.Equal(t, c.kept, strings.Join(kept, " "))
		})
	}
}

func TestInterleavedStreamsStayApart(t *testing.T) {
	ld := plog.NewLogs()
	var bodies []pcommon.Value
	for _, piece := range []string{" to ines.mar", "low@exam", "ple.com soon "} {
		for _, stream := range []struct{ span, choice byte }{{1, 0}, {2, 0}, {1, 1}} {
			record := ld.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords().AppendEmpty()
			record.SetSpanID(pcommon.SpanID{stream.span})
			record.SetEventName(chunkEvent)
			record.Attributes().PutInt("index", int64(stream.choice))
			record.Body().SetStr(piece)
			bodies = append(bodies, record.Body())
		}
	}
	summary := newWalker(t, "").Logs(ld, nil)
	for i, body := range bodies {
		assert.Equal(t, []string{" to <EMAIL_ADDRESS>", "", " soon "}[i/3], body.Str())
	}
	for _, rl := range ld.ResourceLogs().All() {
		assert.Equal(t, []any{"EMAIL_ADDRESS"}, rl.ScopeLogs().At(0).LogRecords().At(0).Attributes().AsRaw()[AuditKey])
	}
	assert.Equal(t, []int{0, 1, 2, 3, 4, 5, 6, 7, 8}, summary.Flagged)
}

func TestArraysOfDeltas(t *testing.T) {
	delta := func(choice int, piece string) string {
		return fmt.Sprintf(`{choices: [{index: %d, delta: {content: %q}}]}`, choice, piece)
	}
	encoded := func(piece string) string { return fmt.Sprintf("%q", openAIChunk(0, piece, "null")) }
	for _, attributes := range []string{
		`a: [` + delta(0, "to ines.mar") + `,` + delta(1, "no") + `,` + delta(0, "low@example.com") + `]`,
		`a: [` + encoded("to ines.mar") + `,` + encoded("low@example.com") + `]`,
		`a: [{type: message_start}, {index: 0, delta: {text: to ines.mar}}, {index: 0, delta: {text: low@example.com}}]`,
		`response.chunks: [to ines.mar, low@example.com]`,
	} {
		td, span := newSpan()
		fill(t, span.Attributes(), attributes)
		newWalker(t, "").Traces(td, nil)
		out := fmt.Sprint(span.Attributes().AsRaw())
		assert.Equal(t, 1, strings.Count(out, "<EMAIL_ADDRESS>"), out)
		assert.Contains(t, out, "to <EMAIL_ADDRESS>")
	}
}

func FuzzLogBody(f *testing.F) {
	f.Add(adkResponse("a"+adkCalls+"b", `,"finish_reason":"STOP"`))
	f.Add("LLM Request:" + adkInstruction + "x" + adkContents + "{}\n{}" + adkFunctions + adkRule)
	f.Add("LLM Response:" + adkRule)
	f.Add(`data: {"type":"message_stop","index":`)
	f.Add(`[INFO] got b'{"role": "user", "content": 1}'`)
	screening, withholding := newWalker(f, ""), newWalker(f, "message_content: withhold")
	f.Fuzz(func(t *testing.T, body string) {
		if log := parseADKLog(body); log != nil {
			for _, withhold := range []bool{false, true} {
				joined := ""
				for _, part := range log.sections(withhold, log.chunk()) {
					joined += part.text
				}
				require.Equal(t, body, joined)
			}
		}
		for _, w := range []*Walker{screening, withholding} {
			ld, records := newLogs()
			records.AppendEmpty().Body().SetStr(body)
			records.AppendEmpty().Body().SetStr(body)
			records.At(1).SetEventName(chunkEvent)
			require.Equal(t, 2, w.Logs(ld, nil).Records)
		}
	})
}

func FuzzTraceState(f *testing.F) {
	f.Add("a=1, b=" + email + ",,c")
	w := newWalker(f, "")
	f.Fuzz(func(t *testing.T, state string) {
		td, span := newSpan()
		span.TraceState().FromRaw(state + ",u=" + email)
		w.Traces(td, nil)
		require.True(t, strings.HasSuffix(span.TraceState().AsRaw(), "u=<EMAIL_ADDRESS>"), span.TraceState().AsRaw())
	})
}

func TestLoggedDeltasNeedNoEventName(t *testing.T) {
	const shape = `data: {"choices":[{"delta":{"content":%q}}]}`
	ld, records := newLogs()
	for _, piece := range []string{" to ines.mar", "low@exam", "ple.com "} {
		record := records.AppendEmpty()
		record.SetSpanID([8]byte{1})
		record.Body().SetStr(fmt.Sprintf(shape, piece))
	}
	newWalker(t, "").Logs(ld, nil)
	assert.Contains(t, records.At(0).Body().Str(), `<EMAIL_ADDRESS>"`)
	assert.Equal(t, fmt.Sprintf(shape, ""), records.At(1).Body().Str())
}
