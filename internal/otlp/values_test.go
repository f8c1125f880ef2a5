package otlp

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/xpdata"

	"github.com/scrim/scrim/redactor"
)

func TestAttributes(t *testing.T) {
	for name, c := range map[string]struct{ settings, in, want string }{
		"nested": {
			in:   `{a: {b: [1, true, "to ` + email + `"]}}`,
			want: `{a: {b: [1, true, "to <EMAIL_ADDRESS>"]}, pii.redacted: [EMAIL_ADDRESS]}`,
		},
		"numbers": {
			in: `{a: 4929362668414299, b: 4929362668414299.0, ssn: 536407102, tokens: 536407103, ratio: 0.4716999590191086}`,
			want: `{a: <CREDIT_CARD>, b: <CREDIT_CARD>, ssn: <US_SSN>, tokens: 536407103, ratio: 0.4716999590191086,
				pii.redacted: [CREDIT_CARD, US_SSN]}`,
		},
		"audit is merged": {
			in:   `{a: ` + email + `, pii.redacted: [PERSON, EMAIL_ADDRESS]}`,
			want: `{a: <EMAIL_ADDRESS>, pii.redacted: [EMAIL_ADDRESS, PERSON]}`,
		},
		"audit is screened like any attribute": {
			in:   `{pii.redacted: ` + email + `}`,
			want: `{pii.redacted: [<EMAIL_ADDRESS>, EMAIL_ADDRESS]}`,
		},
		"audit off": {settings: `audit: false`, in: `{a: ` + email + `}`, want: `{a: <EMAIL_ADDRESS>}`},
		"audit leaves out what is kept": {
			settings: `operators: {EMAIL_ADDRESS: {type: keep}}`,
			in:       `{a: ` + email + `, b: 4929362668414299}`,
			want:     `{a: ` + email + `, b: <CREDIT_CARD>, pii.redacted: [CREDIT_CARD]}`,
		},
		"fields": {
			settings: `fields: [{keys: ["s.*"], action: skip}, {keys: ["w.*"], action: withhold}, {keys: ["d.*"], action: drop}]`,
			in: `{s.a: ` + email + `, s.b: {c: [` + email + `]}, w.a: x, w.b: true, w.c: 7, w.d: {e: f},
				d.a: x, m: {d.b: {c: d}, e: f}}`,
			want: `{s.a: ` + email + `, s.b: {c: [` + email + `]}, w.a: <WITHHELD>, w.b: <WITHHELD>, w.c: <WITHHELD>, w.d: <WITHHELD>,
				m: {e: f}, pii.redacted: [WITHHELD]}`,
		},
		"limits": {
			settings: `limits: {max_depth: 2, max_value_bytes: 20}`,
			in:       `{a: {b: {c: {d: e}}}, f: {g: [h]}, long: aaaaaaaaaaaaaaaaaaaaa}`,
			want:     `{a: {b: {c: <WITHHELD>}}, f: {g: [h]}, long: <WITHHELD>, pii.redacted: [WITHHELD]}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWalker(t, c.settings)
			td, span := newSpan()
			fill(t, span.Attributes(), c.in)
			want := pcommon.NewMap()
			fill(t, want, c.want)
			for range 2 { // a second pass changes nothing
				w.Traces(td, nil)
				assert.Equal(t, want.AsRaw(), span.Attributes().AsRaw())
			}
		})
	}
}

func TestRepeatedAndCollidingKeys(t *testing.T) {
	td, span := newSpan()
	var b xpdata.MapBuilder
	for i, key := range []string{"to", email, "to", "<EMAIL_ADDRESS>_2", otherEmail, email} {
		b.AppendEmpty(key).SetStr(fmt.Sprint(i, " ", email))
	}
	b.UnsafeIntoMap(span.Attributes())

	newWalker(t, "audit: false").Traces(td, nil)

	assert.Equal(t, []string{"to", "<EMAIL_ADDRESS>", "to", "<EMAIL_ADDRESS>_2", "<EMAIL_ADDRESS>_3", "<EMAIL_ADDRESS>"},
		keysOf(span.Attributes()))
	i := 0
	for _, value := range span.Attributes().All() {
		assert.Equal(t, fmt.Sprint(i, " <EMAIL_ADDRESS>"), value.Str())
		i++
	}
}

func TestBytes(t *testing.T) {
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))))
	screen := func(settings, key string, data []byte) any {
		td, span := newSpan()
		span.Attributes().PutEmptyBytes(key).FromRaw(data)
		newWalker(t, settings).Traces(td, nil)
		return span.Attributes().AsRaw()[key]
	}

	assert.Equal(t, []byte("\xff\x00 <EMAIL_ADDRESS> \xfe"), screen("", "a", []byte("\xff\x00 "+email+" \xfe")))
	assert.Equal(t, fmt.Sprintf("<MEDIA image/png %d bytes>", picture.Len()), screen("", "a", picture.Bytes()))
	assert.Equal(t, picture.Bytes(), screen("media: keep", "a", picture.Bytes()))
	assert.Equal(t, picture.Bytes(), screen("fields: [{keys: [a], action: skip}]", "a", picture.Bytes()))
	assert.Equal(t, redactor.Withheld, screen("{media: keep, message_content: withhold}", "gen_ai.prompt", picture.Bytes()))
}

func TestBytesOfADeclaredMediaType(t *testing.T) {
	for declared, want := range map[string]any{
		"audio/pcm;rate=16000": "<MEDIA audio/pcm 23 bytes>",
		"application/json":     []byte("<EMAIL_ADDRESS>"),
	} {
		ld, records := newLogs()
		part := records.AppendEmpty().Body().SetEmptyMap()
		part.PutStr("mime_type", declared)
		part.PutEmptyBytes("data").FromRaw([]byte(email))
		newWalker(t, "fields: [{keys: [mime_type], action: withhold}]").Logs(ld, nil)
		assert.Equal(t, want, part.AsRaw()["data"])
	}
}

func TestDeepNestingIsCutAtTheLimit(t *testing.T) {
	ld, records := newLogs()
	value := records.AppendEmpty().Body()
	for range 10_000 {
		value = value.SetEmptyMap().PutEmpty("k")
	}
	value.SetStr(email)

	var hits []Hit
	summary := newWalker(t, "").Logs(ld, func(hit Hit) { hits = append(hits, hit) })

	depth := redactor.DefaultMaxDepth
	assert.Equal(t, strings.Repeat(`{"k":`, depth)+`"<WITHHELD>"`+strings.Repeat("}", depth), records.At(0).Body().AsString())
	assert.Equal(t, []Hit{{Key: bodyLabel, Sanitized: redactor.Withheld, Withheld: redactor.ReasonDepth}}, hits)
	assert.Equal(t, depth, summary.Bytes, "nothing below the limit is read")
}

func TestTraceStateStaysValid(t *testing.T) {
	const encrypt = `{operators: {DEFAULT: {type: encrypt}}, encryption_keys: [{id: k1, key: aaaaaaaaaaaaaaaabbbbbbbbbbbbbbbb}]}`
	for _, c := range []struct{ settings, in, want string }{
		{"", "ot=th:8;rv:1a2b3c4d5e6f70, t61@vendor=x", "ot=th:8;rv:1a2b3c4d5e6f70, t61@vendor=x"},
		{"", "a=1, user=" + email + ",b=2", "a=1,user=<EMAIL_ADDRESS>,b=2"},
		{"", email + "=1, b=2", "b=2"},
		{"", "a=1," + email, "a=1"},
		{"operators: {DEFAULT: {type: remove}}", "u=" + email + ",v=to " + email, "v=to"},
		{"operators: {DEFAULT: {type: replace, new_value: 'a,b=c'}}", "u=" + email, "u=<WITHHELD>"},
		{"operators: {DEFAULT: {type: mask, mask_char: •}}", "u=" + email, "u=<WITHHELD>"},
		{encrypt, "u=" + strings.Repeat("x ", 110) + email, "u=<WITHHELD>"},
		{"fields: [{keys: [u], action: drop}]", "u=1,v=2", "v=2"},
	} {
		td, span := newSpan()
		span.TraceState().FromRaw(c.in)
		newWalker(t, c.settings).Traces(td, nil)
		assert.Equal(t, c.want, span.TraceState().AsRaw(), c.in)
	}
}

func TestSeriesThatDifferedStillDiffer(t *testing.T) {
	for name, c := range map[string]struct{ settings, a, b string }{
		"value":           {"", `{u: ` + email + `}`, `{u: ` + otherEmail + `}`},
		"key":             {"", `{` + email + `: 1}`, `{` + otherEmail + `: 1}`},
		"number":          {"", `{u: 4929362668414299}`, `{u: 4716999590191086}`},
		"array":           {"", `{u: [` + email + `]}`, `{u: [` + otherEmail + `]}`},
		"removed":         {"operators: {DEFAULT: {type: remove}}", `{u: ` + email + `}`, `{u: ` + otherEmail + `}`},
		"withheld":        {"fields: [{keys: [u], action: withhold}]", `{u: a}`, `{u: b}`},
		"withheld number": {"fields: [{keys: [u], action: withhold}]", `{u: 1}`, `{u: 2}`},
		"dropped":         {"fields: [{keys: [u], action: drop}]", `{u: a, v: 1}`, `{u: b, v: 1}`},
		"dropped before":  {"fields: [{keys: [u], action: drop}]", `{u: a, pii.series: x}`, `{u: a, pii.series: y}`},
		"too deep":        {"limits: {max_depth: 1}", `{u: [[1]]}`, `{u: [[2]]}`},
	} {
		t.Run(name, func(t *testing.T) {
			screen := func(attributes string) string {
				md, points := newPoints()
				fill(t, points.AppendEmpty().Attributes(), attributes)
				before := fmt.Sprint(points.At(0).Attributes().AsRaw())
				newWalker(t, c.settings).Metrics(md, nil)
				after := fmt.Sprint(points.At(0).Attributes().AsRaw())
				assert.NotEqual(t, before, after)
				newWalker(t, c.settings).Metrics(md, nil)
				assert.Equal(t, after, fmt.Sprint(points.At(0).Attributes().AsRaw()), "second pass")
				return after
			}
			assert.NotEqual(t, screen(c.a), screen(c.b))
			assert.Equal(t, screen(c.a), screen(c.a), "a series is the same after a reload")
		})
	}
}

func TestObserverAndSummary(t *testing.T) {
	td, _ := newSpan()
	rs := td.ResourceSpans().At(0)
	rs.Resource().Attributes().PutStr("service.name", "shop")
	span := rs.ScopeSpans().At(0).Spans().AppendEmpty()
	span.Attributes().PutEmptyMap("for "+otherEmail).PutInt("n", card)
	other := td.ResourceSpans().AppendEmpty()
	other.Resource().Attributes().PutStr("service.name", email)
	other.ScopeSpans().AppendEmpty().Spans().AppendEmpty()

	var seen []string
	summary := newWalker(t, "").Traces(td, func(h Hit) {
		seen = append(seen, fmt.Sprint(h.Service, "|", h.Key, "|", h.Record, "|", h.Original[h.Findings[0].Start:h.Findings[0].End]))
	})

	assert.Equal(t, []string{
		"shop|attribute.key|1|" + otherEmail,
		fmt.Sprint("shop|for <EMAIL_ADDRESS>|1|", card),
		"<EMAIL_ADDRESS>|service.name|-1|" + email,
	}, seen)
	assert.Equal(t, 3, summary.Records)
	assert.Equal(t, []int{1, 2}, summary.Flagged)
}

func TestScopeVersionIsNoAddress(t *testing.T) {
	td, _ := newSpan()
	scope := td.ResourceSpans().At(0).ScopeSpans().At(0).Scope()
	scope.SetVersion("1.12.0.34")
	newWalker(t, "").Traces(td, nil)
	assert.Equal(t, "1.12.0.34", scope.Version())
}

func TestRemovedKeyIsNotEmpty(t *testing.T) {
	td, span := newSpan()
	span.Attributes().PutInt(email, 1)
	newWalker(t, "{operators: {DEFAULT: {type: remove}}, audit: false}").Traces(td, nil)
	assert.Equal(t, []string{"<WITHHELD>"}, keysOf(span.Attributes()))
}

func TestSeriesThatDifferOnlyInTypeStayApart(t *testing.T) {
	md, points := newPoints()
	points.AppendEmpty().Attributes().PutInt("n", card)
	points.AppendEmpty().Attributes().PutStr("n", "4929362668414299")
	newWalker(t, "").Metrics(md, nil)
	assert.NotEqual(t, points.At(0).Attributes().AsRaw(), points.At(1).Attributes().AsRaw())
}

func TestAValueBeforeItsName(t *testing.T) {
	td, span := newSpan()
	setting := span.Attributes().PutEmptyMap("setting")
	setting.PutStr("value", "swordfish")
	setting.PutStr("name", "DB_PASSWORD")
	newWalker(t, "{}").Traces(td, nil)
	assert.Equal(t, "<SECRET>", stringAt(setting, "value"))
}

func TestUsualSeveritiesAreScreenedToo(t *testing.T) {
	ld, records := newLogs()
	for _, severity := range []string{"INFO", "WARN", email} {
		record := records.AppendEmpty()
		record.SetSeverityText(severity)
		record.Body().SetStr("to " + otherEmail)
	}
	newWalker(t, "custom: [{entity: PROJECT, terms: [warn]}]").Logs(ld, nil)
	for i, want := range []string{"INFO", "<PROJECT>", "<EMAIL_ADDRESS>"} {
		assert.Equal(t, want, records.At(i).SeverityText())
		assert.Equal(t, "to <EMAIL_ADDRESS>", records.At(i).Body().Str())
	}
}
