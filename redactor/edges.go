package redactor

import (
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// This file says how much of a stream may belong to a value that goes on in another batch.

func breaksToken(r rune) bool {
	return r <= ' ' || scan.IsWide(r) || '、' <= r && r <= '〠' || r == '，'
}

// isGroup reports whether a token may be one group of a card, phone or account number.
func isGroup(token string) bool {
	return strings.ContainsAny(token, "0123456789") || len(token) == 4 && token == strings.ToUpper(token) || token == "+" || token == "("
}

// openStart returns how much of the start of text may be the end of a value.
func openStart(text string) (end int) {
	for pos := 0; pos < len(text); pos++ {
		size := strings.IndexFunc(text[pos:], breaksToken)
		if size < 0 {
			size = len(text) - pos
		}
		if pos > 0 && !isGroup(text[pos:pos+size]) {
			break
		}
		if pos += size; size > 0 {
			end = pos
		}
		if !strings.HasPrefix(text[pos:], " ") {
			break
		}
	}
	return edgeUnlessPlaceholder(text[:end], end, 0)
}

// openEnd returns where the end of text that may be the start of a value begins.
func openEnd(text string) (start int) {
	start = len(text)
	for end := len(text); end > 0; end-- {
		pos := strings.LastIndexFunc(text[:end], breaksToken)
		if pos >= 0 {
			_, size := utf8.DecodeRuneInString(text[pos:])
			pos += size - 1
		}
		if end < len(text) && !isGroup(text[pos+1:end]) {
			break
		}
		if pos+1 < end {
			start = pos + 1
		}
		if end = pos + 1; !strings.HasSuffix(text[:end], " ") {
			break
		}
	}
	return edgeUnlessPlaceholder(text[start:], start, len(text))
}

// edgeUnlessPlaceholder returns none for an edge that an earlier pass has dealt with.
func edgeUnlessPlaceholder(edge string, offset, none int) int {
	if edge = strings.TrimSpace(edge); strings.HasPrefix(edge, "<") && strings.HasSuffix(edge, ">") && !strings.ContainsAny(edge, "@. ") {
		return none
	}
	return offset
}
