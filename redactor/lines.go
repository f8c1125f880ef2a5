package redactor

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/decode"
)

// This file finds the pieces of the streams that are made of lines of text:
// "data: piece" in server-sent events, and 0:"piece" in Vercel's data stream.

// startsLines reports whether s may be such a stream.
func startsLines(s string) bool {
	switch {
	case len(s) < len(`0:""`):
		return false
	case s[1] == ':':
		return s[2] == '"' || s[2] == '{' || s[2] == '['
	case s[0] == 'd':
		return strings.HasPrefix(s, "data:")
	case s[0] == 'e':
		return strings.HasPrefix(s, "event:")
	}
	return s[2] == ':' && s[:2] == "id"
}

// splitLines splits t if it is a stream with at least the fewest pieces.
func (rec *Record) splitLines(t decode.Text, p *place, fewest int) bool {
	count := 0
	for line := range strings.Lines(t.S) {
		if start, end, _ := pieceIn(line); start < end {
			count++
		}
	}
	if count < fewest {
		return false
	}
	done, pos, inner := 0, 0, *p
	for line := range strings.Lines(t.S) {
		if start, end, kind := pieceIn(line); start < end && !rec.refused() {
			rec.splitDeeper(t.Slice(done, pos+start), p)
			piece := t.Slice(pos+start, pos+end)
			if kind != kindEvent {
				piece = rec.texts.Inside(piece, &decode.Token{From: 1, To: int32(len(piece.S) - 1), Escaped: true})
			}
			inner.stream.kind = kind
			rec.addPiece(piece, &inner)
			done = pos + end
		}
		pos += len(line)
	}
	rec.splitDeeper(t.Slice(done, len(t.S)), p)
	return true
}

// pieceIn returns where a line has its piece. That is a JSON string unless kind is kindEvent.
func pieceIn(line string) (start, end int, kind uint8) {
	line = strings.TrimRight(line, "\r\n")
	name, text, _ := strings.Cut(line, ":")
	text = strings.TrimPrefix(text, " ")
	isString := strings.HasPrefix(text, `"`) && decode.StringEnd(text, 1, '"') == len(text)-1
	switch event := (streamPlace{kind: kindEvent}); {
	case isString && (name == "0" || name == "data"):
		kind = kindText
	case isString && name == "g":
		kind = kindReasoning
	case name == "data" && text != "[DONE]" && event.isPiece(text):
		kind = kindEvent
	default:
		return 0, 0, 0
	}
	return len(line) - len(text), len(line), kind
}

// isOllamaChunk reports whether s[start:end], an object, is a line of Ollama's stream.
func isOllamaChunk(s string, start, end int) bool {
	return (start == 0 || s[start-1] == '\n') && strings.HasPrefix(s[start:], `{"`) && strings.Contains(s[start:end], `"done":`)
}
