package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.opentelemetry.io/collector/pdata/ptrace"
)

const (
	margin  = 30  // characters shown on each side of what changed
	longest = 400 // characters shown of one value
)

// report lists changed values. Agents resend their history, so it shows each change only once.
type report struct {
	text    strings.Builder
	heading string // printed before the next change
	shown   map[[2]string]bool
	changes int
}

// describe compares two batches that hold the same spans in the same order.
func describe(before, after ptrace.Traces) string {
	r := report{shown: map[[2]string]bool{}}
	for i, resource := range before.ResourceSpans().All() {
		resourceAfter := after.ResourceSpans().At(i)
		r.heading = "resource"
		r.compare("", resource.Resource().Attributes().AsRaw(), resourceAfter.Resource().Attributes().AsRaw())
		for j, scope := range resource.ScopeSpans().All() {
			for k, span := range scope.Spans().All() {
				spanAfter := resourceAfter.ScopeSpans().At(j).Spans().At(k)
				r.heading = "span " + spanAfter.Name()
				r.compare("", fields(span), fields(spanAfter))
			}
		}
	}
	fmt.Fprintf(&r.text, "\n%d values changed in %d spans; %d are repeats and not shown.\n",
		r.changes, before.SpanCount(), r.changes-len(r.shown))
	return r.text.String()
}

func fields(span ptrace.Span) map[string]any {
	all := span.Attributes().AsRaw()
	all["(name)"], all["(status)"], all["(trace state)"] = span.Name(), span.Status().Message(), span.TraceState().AsRaw()
	for i, event := range span.Events().All() {
		all[fmt.Sprintf("(event %d name)", i)] = event.Name()
		all[fmt.Sprintf("(event %d)", i)] = event.Attributes().AsRaw()
	}
	for i, link := range span.Links().All() {
		all[fmt.Sprintf("(link %d)", i)] = link.Attributes().AsRaw()
	}
	return all
}

// compare goes down both values, also into JSON held in strings, to the smallest parts that differ.
func (r *report) compare(path string, before, after any) {
	switch was := opened(before).(type) {
	case map[string]any:
		if now, ok := opened(after).(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(was)) {
				value, ok := now[key]
				if !ok && was[key] != nil {
					value = "(its key was redacted)"
				}
				r.compare(strings.TrimPrefix(path+"."+key, "."), was[key], value)
			}
			return
		}
	case []any:
		if now, ok := opened(after).([]any); ok && len(now) == len(was) {
			for i := range was {
				r.compare(fmt.Sprintf("%s[%d]", path, i), was[i], now[i])
			}
			return
		}
	}
	if was, now := fmt.Sprint(before), fmt.Sprint(after); was != now {
		r.add(path, was, now)
	}
}

// opened returns the object or array that a string spells in JSON, and any other value as it is.
func opened(value any) any {
	text, ok := value.(string)
	if !ok || !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") || !json.Valid([]byte(text)) {
		return value
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var inner any
	if decoder.Decode(&inner) != nil {
		return value
	}
	return inner
}

func (r *report) add(path, before, after string) {
	r.changes++
	before, after = excerpts([]rune(before), []rune(after))
	if r.shown[[2]string{before, after}] {
		return
	}
	r.shown[[2]string{before, after}] = true
	if r.heading != "" {
		fmt.Fprintf(&r.text, "\n%s\n", printable(r.heading))
		r.heading = ""
	}
	fmt.Fprintf(&r.text, "  %s\n    - %s\n    + %s\n", printable(path), printable(before), printable(after))
}

// excerpts cuts both texts down to where they differ, with a margin.
func excerpts(a, b []rune) (string, string) {
	shorter, head, tail := min(len(a), len(b)), 0, 0
	for head < shorter && a[head] == b[head] {
		head++
	}
	for tail < shorter-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	cut := func(text []rune) string {
		start := max(0, head-margin)
		end := min(len(text), len(text)-tail+margin, start+longest)
		excerpt := string(text[start:end])
		if start > 0 {
			excerpt = "…" + excerpt
		}
		if end < len(text) {
			excerpt += "…"
		}
		return excerpt
	}
	return cut(a), cut(b)
}

// printable escapes every character that a terminal would act on instead of showing.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}
