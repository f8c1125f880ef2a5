package links

import "strings"

// tagStates is the set of states that an HTML tokenizer could be in. Every "<"
// may start a tag, even inside another, since a comment or a Markdown renderer
// can hide the one before it.
type tagStates uint8

const (
	afterAngle tagStates = 1 << iota
	inTag
	atLineStart // in a tag, where ">" may be a block quote's marker
	beforeValue
	inBareValue
	inDoubleQuotes
	inSingleQuotes
)

func (from tagStates) next(c byte) tagStates {
	var to tagStates
	when := func(state tagStates, condition bool, target tagStates) {
		if from&state != 0 && condition {
			to |= target
		}
	}
	if c == '<' {
		to = afterAngle
	}
	when(afterAngle, isLetter(c), inTag)
	when(inTag, c != '>', inTag)
	when(inTag, c == '=', beforeValue)
	when(^afterAngle, c == '\n' || c == '\r', inTag|atLineStart)
	when(atLineStart, isGap(c), from&^afterAngle)
	when(beforeValue, isSpace(c), beforeValue)
	when(beforeValue, c == '"', inDoubleQuotes)
	when(beforeValue, c == '\'', inSingleQuotes)
	when(beforeValue, !isGap(c) && c != '"' && c != '\'', inBareValue)
	when(inBareValue, !isGap(c), inBareValue)
	when(inBareValue, isSpace(c), inTag)
	when(inDoubleQuotes, c != '"', inDoubleQuotes)
	when(inDoubleQuotes, c == '"', inTag)
	when(inSingleQuotes, c != '\'', inSingleQuotes)
	when(inSingleQuotes, c == '\'', inTag)
	return to
}

// attribute judges the value after the "=" at pos.
func (s *scanner) attribute() (edit, bool) {
	// A longer name is one that no browser knows.
	disable := func() (edit, bool) { return s.replace(s.pos, s.pos+1, "-removed=") }
	switch name := s.attributeName(); name {
	case "href", "src", "poster", "action", "formaction", "data", "background", "codebase", "manifest":
		start, end := s.attributeValue()
		return s.target(start, end, name == "href" && s.inAnchor())
	case "style", "fill", "stroke", "filter", "mask", "clip-path", "cursor":
		start, end := s.attributeValue()
		if value := strings.ToLower(s.text[start:end]); s.tooFar(end) || cssMayLoad(value) {
			return disable()
		}
	case "srcset", "imagesrcset", "srcdoc", "ping", "http-equiv", "attributename":
		return disable()
	default:
		if isEventHandler(name) {
			return disable()
		}
	}
	return edit{}, false
}

// inAnchor reports whether the open tag can only be an <a>.
func (s *scanner) inAnchor() bool {
	return s.tagName > 0 && s.text[s.tagName]|0x20 == 'a' && isSpace(s.text[s.tagName+1])
}

func cssMayLoad(value string) bool {
	return strings.ContainsAny(value, `\&`) || strings.Contains(value, "url(") || strings.Contains(value, "image-set(")
}

func isEventHandler(name string) bool {
	switch name {
	case "online", "onset", "ongoing", "onboarding":
		return false
	}
	return strings.HasPrefix(name, "on") && len(name) >= len("oncut")
}

func (s *scanner) attributeName() string {
	end := s.pos
	for end > 0 && isGap(s.text[end-1]) {
		end--
	}
	start := end
	for start > 0 && (isLetter(s.text[start-1]) || s.text[start-1] == '-') {
		start--
	}
	return strings.ToLower(s.text[start:end])
}

func (s *scanner) attributeValue() (start, end int) {
	start = s.skipGap(s.pos + 1)
	if quote := s.at(start); quote == '"' || quote == '\'' {
		return start + 1, s.until(start+1, string(quote))
	}
	return start, s.until(start, "> \t\r\n\f")
}
