package otlp

import (
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor"
)

// ADK for Python logs each request, and each chunk of a response, as text in
// titled sections between rules.
const (
	adkRule = "\n-----------------------------------------------------------\n"

	adkText  = adkRule + "Text:\n"
	adkCalls = adkRule + "Function calls:\n"
	adkRaw   = adkRule + "Raw response:\n"

	adkInstruction = adkRule + "System Instruction:\n"
	adkConfig      = adkRule + "Config:\n"
	adkContents    = adkRule + "Contents:\n"
	adkFunctions   = adkRule + "Functions:\n"

	// adkMaxHead leaves room for what a log formatter puts before the title.
	adkMaxHead = 400
)

// adkLog is such a body cut into its sections, which add up to the whole.
type adkLog struct {
	response bool
	head     string
	parts    []adkSection
	tail     string
}

type adkSection struct{ title, text string }

// parseADKLog returns nil for any other text. A body may be cut off anywhere.
func parseADKLog(body string) *adkLog {
	head := body[:min(len(body), adkMaxHead)]
	if strings.IndexByte(head, '\n') < 0 { // far quicker than the search for a line of dashes
		return nil
	}
	at := strings.Index(head, adkRule)
	if at < 0 {
		return nil
	}
	log := &adkLog{head: body[:at], response: strings.HasSuffix(body[:at], "LLM Response:")}
	titles := []string{adkFunctions, adkContents, adkConfig, adkInstruction}
	if log.response {
		titles = []string{adkRaw, adkCalls, adkText}
	} else if !strings.HasSuffix(log.head, "LLM Request:") {
		return nil
	}
	rest := body[at:]
	for _, tail := range []string{adkRule, strings.TrimSuffix(adkRule, "\n")} {
		if inner, ok := strings.CutSuffix(rest, tail); ok {
			rest, log.tail = inner, tail
			break
		}
	}
	// Only the first section is free text that could hold a rule and a title of its
	// own. So the others are cut off from the end, and it gets all that is left.
	last := len(titles) - 1
	for _, title := range titles[:last] {
		if at := strings.LastIndex(rest, title); at >= 0 {
			log.parts = append(log.parts, adkSection{title, rest[at+len(title):]})
			rest = rest[:at]
		}
	}
	first := adkSection{text: rest}
	if text, ok := strings.CutPrefix(rest, titles[last]); ok {
		first = adkSection{titles[last], text}
	}
	log.parts = append(log.parts, first)
	slices.Reverse(log.parts)
	return log
}

func (l *adkLog) section(title string) string {
	for _, part := range l.parts {
		if part.title == title {
			return part.text
		}
	}
	return ""
}

func (l *adkLog) chunk() *chunk {
	c := &chunk{sequence: unknown, index: unknown}
	raw := l.section(adkRaw)
	c.readEncoded(raw)
	// A response that came as one JSON document was not streamed.
	headers, _, _ := strings.Cut(raw, `"candidates"`)
	if c.finishes > 0 && strings.Contains(strings.ToLower(headers), `"content-type":"application/json`) {
		c.first = true
	}
	return c
}

// sections says how to screen each part. A response holds its piece twice, as
// text and inside the raw JSON, and each copy joins its like in the other chunks.
func (l *adkLog) sections(withhold bool, c *chunk) []section {
	parts := []section{{text: l.head}}
	for _, part := range l.parts {
		parts = append(parts, section{text: part.title, fixed: true})
		switch {
		case part.title == adkText && part.text == "None" && !strings.Contains(l.section(adkRaw), `"text":"None"`):
			parts = append(parts, section{text: part.text, fixed: true})
		case withhold:
			parts = append(parts, part.withheld()...)
		case part.title == adkText || part.title == adkRaw:
			parts = append(parts, section{text: part.text, stream: c.stream, lane: strings.TrimPrefix(part.title, adkRule)})
		default:
			parts = append(parts, section{text: part.text})
		}
	}
	return append(parts, section{text: l.tail, fixed: true})
}

// withheld is the section under message_content: withhold.
func (s adkSection) withheld() []section {
	switch s.title {
	case adkFunctions:
		return []section{{text: s.text}}
	case adkRaw, adkConfig:
		return []section{{text: s.text, role: redactor.RoleMessages}}
	case adkContents, adkCalls:
		// One message as JSON on each line, or one "name: NAME, args: {...}".
		var parts []section
		for line := range strings.Lines(s.text) {
			text, role := strings.TrimSuffix(line, "\n"), redactor.RoleMessages
			end := line[len(text):]
			if at := strings.Index(text, ", args: "); at >= 0 && s.title == adkCalls && strings.HasPrefix(text, "name: ") {
				at += len(", args: ")
				parts = append(parts, section{text: text[:at], role: redactor.RoleIdentifier})
				text, role = text[at:], redactor.RoleContent
			}
			parts = append(parts, section{text: text, role: role}, section{text: end, fixed: true})
		}
		return parts
	}
	return []section{{text: s.text, role: redactor.RoleContent}}
}
