package redactor

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/secret"
)

// An encoded parameter is a leaf of its own, because where it ends can no longer
// be told once %26 and + are decoded. Other parameters are plain key=value text.

var (
	parameterStarts = scan.SetOf("?& \t\r\n\"'<>\\{")
	parameterEnds   = scan.SetOf("& \t\r\n\"'<>\\{")
	nameBytes       = scan.SetOf("_-.[]%")
)

// splitParameter splits the parameter that the % or + at pos may be in, and the
// text from done up to it. It looks back no further than searched. It returns
// how far t is split and where to search on.
func (rec *Record) splitParameter(t decode.Text, p *place, done, searched, pos int) (nowDone, next int) {
	s := t.S
	start := pos
	for start > searched && !parameterStarts.Has(s[start-1]) {
		start--
	}
	mark := start
	for mark < len(s) && (scan.IsAlnum(s[mark]) || nameBytes.Has(s[mark])) {
		mark++
	}
	if mark == len(s) || s[mark] != '=' || !scan.IsLetter(s[start]) && s[start] != '_' {
		return done, max(parameterStarts.Next(s, pos), pos+1)
	}
	end := parameterEnd(s, mark+1)
	// The = in a token that stands alone is its padding.
	const longestName = 40
	alone := start == 0 && end == len(s) && mark <= longestName && !p.key.Has(hint.Credential) && !p.key.Cues.Any()
	inQuery := start > 0 && (s[start-1] == '?' || s[start-1] == '&') || strings.HasPrefix(s[end:], "&") || alone
	// A number that goes on after a space was only half encoded.
	goesOn := end+1 < len(s) && s[end] == ' ' && scan.IsDigit(s[end-1]) && scan.IsDigit(s[end+1]) && strings.HasPrefix(s[mark+1:], "%2B")
	if !inQuery || goesOn || end <= mark+2 || structureMarks.Next(s[mark+2:end], 0) == end-mark-2 && s[mark+1] != '%' {
		return done, max(end, pos+1)
	}

	if isInPassword(s[end:]) && rec.keyOf(s[start:mark]).Key.Has(hint.Secret|hint.Credential) || secret.CutsPassword(s, start, mark, end) {
		return done, max(end, pos+1)
	}

	rec.splitPlain(t.Slice(done, start), p)
	rec.splitName(t.Slice(start, mark), 0)
	name, _ := rec.texts.Plain(t.Slice(start, mark), 0)
	inner := place{key: rec.keyOf(name.S).Key, depth: p.depth, stream: p.stream}
	switch value := t.Slice(mark+1, end); inner.key.Action {
	case hint.Screen:
		if decoded := rec.texts.Form(value, plusIsSpace(value.S, inner.key)); decoded != value {
			rec.splitDeeper(decoded, &inner)
		} else { // or a=%=%=% would be read again at each sign
			rec.splitPlain(value, &inner)
		}
	case hint.Withhold, hint.Drop:
		rec.seal(rec.addLeaf(value, &inner, 0), withheldRule)
	case hint.Skip:
	}
	return end, end
}

// isInPassword reports whether rest starts with a symbol that neither a parameter nor a tag follows.
func isInPassword(rest string) bool {
	return rest != "" && strings.IndexByte("&{<>", rest[0]) >= 0 && !strings.HasPrefix(rest, "</") && !secret.StartsParameter(rest[1:])
}

func parameterEnd(s string, pos int) int {
	for end := parameterEnds.Next(s, pos); ; end = parameterEnds.Next(s, end+1) {
		rest := s[end:]
		isApostrophe := len(rest) > 1 && rest[0] == '\'' && scan.IsLetter(rest[1])
		if !isApostrophe && !strings.HasPrefix(rest, "&#") {
			return end
		}
	}
}

// plusIsSpace tells form encoding from the plus of base64 or of name+tag@example.com.
func plusIsSpace(value string, key hint.Key) bool {
	const longestWords = 20 // on average
	if key.Has(hint.Secret|hint.Credential) || len(value) > longestWords*(strings.Count(value, "+")+1) && !strings.Contains(value, "%") ||
		strings.Contains(value, "@") || strings.HasSuffix(value, "=") {
		return false
	}
	local, _, isEmail := strings.Cut(value, "%40")
	return !isEmail || strings.Count(value, "+") != 1 || !strings.Contains(local, "+")
}
