package cli

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/scrim/scrim/config"
	"github.com/scrim/scrim/internal/cli/input"
	"github.com/scrim/scrim/internal/otlp"
	"github.com/scrim/scrim/redactor"
)

// withheldEntity stands for the findings of a value that could not be screened, or that the settings hold back.
const withheldEntity = "WITHHELD"

// A finding is what scan says of one value. Only Value is not sanitized.
type finding struct {
	File string `json:"file"`
	// Line and Column are where the value starts or, in OTLP, Line is where its request does.
	Line    int     `json:"line"`
	Column  int     `json:"column,omitempty"`
	Entity  string  `json:"entity"`
	Rule    string  `json:"rule"`
	Score   float64 `json:"score"`
	Key     string  `json:"key,omitempty"`
	Service string  `json:"service,omitempty"`
	Record  string  `json:"record,omitempty"`
	SpanID  string  `json:"span_id,omitempty"`
	Kept    bool    `json:"kept,omitempty"`
	Value   string  `json:"value,omitempty"`
	sample  string
}

// A locator describes findings.
type locator struct {
	redactor *redactor.Redactor
	// operators are the configured ones. Scan itself replaces everything, so that no sample holds a kept value.
	operators           map[string]config.Operator
	showValues, samples bool
}

// describe appends a finding like base for each of a value's, and one more if some of the value was withheld.
func (l *locator) describe(list []finding, base finding, hit *otlp.Hit) []finding {
	sampled := map[string]bool{}
	for _, f := range hit.Findings {
		described := base
		described.Entity, described.Rule, described.Score = f.Entity, f.Rule, math.Round(f.Score*100)/100
		described.Kept = f.Entity != "MEDIA" && cmp.Or(l.operators[f.Entity], l.operators["DEFAULT"]).Type == "keep"
		if l.showValues {
			described.Value = hit.Original[f.Start:f.End]
		}
		if l.samples && !sampled[f.Entity] {
			sampled[f.Entity], described.sample = true, excerpt(hit.Sanitized, "<"+f.Entity)
		}
		list = append(list, described)
	}
	if hit.Withheld != "" && (hit.Sanitized != hit.Original || hit.Original == "") { // not what an earlier pass withheld
		base.Entity, base.Rule, base.Score = withheldEntity, string(hit.Withheld), 1
		list = append(list, base)
	}
	return list
}

func (l *locator) inOTLP(list []finding, part *input.Part, r *request, hit *otlp.Hit) []finding {
	base := finding{Line: part.At.Line, Key: hit.Key, Service: hit.Service}
	if hit.Record != otlp.NoRecord {
		base.Record = r.record + " " + strconv.Itoa(hit.Record+1)
		if r.spanIDs != nil {
			base.SpanID = r.spanIDs[hit.Record]
		}
	}
	return l.describe(list, base, hit)
}

// inLeftOut appends the findings in the fields that OTLP does not define: those that the request
// has as plain JSON, and that what the parser kept of it has not.
func (l *locator) inLeftOut(list []finding, part *input.Part, kept string) []finding {
	inKept := map[string]bool{}
	for _, f := range l.redactor.Redact("", kept).Findings() {
		inKept[kept[f.Start:f.End]] = true
	}
	result := l.redactor.Redact("", part.Text)
	found := result.Findings()
	for i, located := range l.inText(nil, part, result) {
		if i < len(found) && !inKept[part.Text[found[i].Start:found[i].End]] || i >= len(found) && isFault(result.Withheld()) {
			list = append(list, located)
		}
	}
	return list
}

func (l *locator) inText(list []finding, part *input.Part, result redactor.Sanitized) []finding {
	found := result.Findings()
	if len(found) == 0 && !result.Changed() {
		return list
	}
	text, at, key := part.Header+part.Text, part.At, ""
	if part.Header != "" {
		at.Line--
	}
	if part.Kind == input.Member {
		text = "[" + text + "]" // as it was screened
		at.Column--
		for _, name := range part.Path {
			key = cmp.Or(name, key)
		}
		key = l.redactor.Redact("", key).String()
	}
	first := len(list)
	base := finding{Line: part.At.Line, Column: part.At.Column, Key: key}
	list = l.describe(list, base, &otlp.Hit{Original: text, Sanitized: result.String(), Findings: found, Withheld: result.Withheld()})
	offset := 0
	for i, f := range found {
		at, offset = at.After(text[offset:f.Start]), f.Start
		list[first+i].Line, list[first+i].Column = at.Line, at.Column
	}
	if part.Kind != input.Text {
		for i, name := range memberNames(text, found) {
			list[first+i].Key = cmp.Or(name, key)
		}
	}
	return list
}

// memberNames returns, for each finding in a valid JSON text, the name of the innermost member that holds it.
// A name with a finding in it is given as that finding's entity.
func memberNames(text string, found []redactor.Finding) []string {
	decoder := newDecoder(text)
	names := make([]string, 0, len(found))
	current := []string{""} // by depth
	for len(names) < len(found) {
		token, err := decoder.ReadToken()
		if err != nil {
			break
		}
		depth, next := decoder.StackDepth(), &found[len(names)]
		if depth >= len(current) {
			current = append(current, current[depth-1])
		}
		current = current[:depth+1]
		end := int(decoder.InputOffset())
		if readName(decoder) {
			if current[depth] = token.String(); next.Start < end {
				current[depth] = "<" + next.Entity + ">"
			}
		}
		for len(names) < len(found) && found[len(names)].Start < end {
			names = append(names, current[depth])
		}
	}
	return names
}

func newDecoder(text string) *jsontext.Decoder {
	return jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// readName reports whether the last token was a member's name.
func readName(decoder *jsontext.Decoder) bool {
	kind, count := decoder.StackIndex(decoder.StackDepth())
	return kind == '{' && count%2 == 1
}

// excerpt returns the part of a line around the first mark, or "" if there is none.
func excerpt(text, mark string) string {
	const reach = 80
	at := strings.Index(text, mark)
	if at < 0 {
		return ""
	}
	start, end := max(at-reach, 0), min(at+len(mark)+reach, len(text))
	before, after := "…", "…"
	if lineEnd := strings.LastIndexAny(text[start:at], "\r\n"); lineEnd >= 0 || start == 0 {
		start, before = start+lineEnd+1, ""
	}
	if lineEnd := strings.IndexAny(text[at:end], "\r\n"); lineEnd >= 0 {
		end, after = at+lineEnd, ""
	} else if end == len(text) {
		after = ""
	}
	for start < at && !utf8.RuneStart(text[start]) {
		start++
	}
	return before + strings.ToValidUTF8(text[start:end], "") + after
}
