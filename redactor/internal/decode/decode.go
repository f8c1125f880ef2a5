package decode

import (
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/scan"
)

var (
	plainMarks = scan.NewSet(`\%&`+"\x1b", true)
	formMarks  = scan.SetOf("%+")
	// A decoding that yields one of these may have uncovered more to decode.
	syntaxMarks = scan.SetOf(`\%&{["=` + "\x1b")
)

// Unquote undoes one level of backslash escapes in the inside of a quoted
// string. binary says that it is a Python bytes literal.
func (b *Buffer) Unquote(t Text, binary bool) Text {
	w := b.begin(t, quoted)
	var scratch [utf8.UTFMax]byte
	for pos := w.unquoteShort(0); pos < len(t.S); pos = w.unquoteShort(pos) {
		text, size := backslash(scratch[:0], t.S[pos:], 1, binary)
		if size > 0 {
			w.replace(pos, pos+size, text)
		}
		pos += max(size, 1)
	}
	return w.finish()
}

// unquoteShort undoes the two-byte escapes from pos on, which are nearly all of
// them. It returns the offset of the first other backslash, or the end.
func (w *writer) unquoteShort(pos int) int {
	for s := w.view.source.S; pos < len(s); pos = w.unquoteBlocks(pos + 2) {
		if s[pos] != '\\' {
			next := strings.IndexByte(s[pos:], '\\')
			if next < 0 {
				return len(s)
			}
			pos += next
		}
		if pos+1 == len(s) || shortEscapes[s[pos+1]] == 0 {
			break
		}
		w.replace(pos, pos+2, shortEscapes[s[pos+1]:][:1])
	}
	return pos
}

// Form decodes the value of a query or form parameter.
func (b *Buffer) Form(t Text, plusIsSpace bool) Text {
	w := b.begin(t, form)
	var scratch [utf8.UTFMax]byte
	for pos := formMarks.Next(t.S, 0); pos < len(t.S); pos = formMarks.Next(t.S, pos) {
		text, size := percent(scratch[:0], t.S[pos:])
		// Senders often forget to encode the plus of a phone number.
		if t.S[pos] == '+' && plusIsSpace && pos > 0 {
			text, size = append(text, ' '), 1
		}
		if size > 0 {
			w.replace(pos, pos+size, text)
		}
		pos += max(size, 1)
	}
	return w.finish()
}

// Plain undoes the encodings that may turn up anywhere in text: backslash
// escapes at any level, percent escapes, HTML entities, colour codes and lookalike characters.
// It looks for them from an offset on. again says that the result may hold more of them, or a structure.
func (b *Buffer) Plain(t Text, from int) (decoded Text, again bool) {
	s := t.S
	pos := plainMarks.Next(s, from)
	if pos == len(s) {
		return t, false
	}
	w := b.begin(t, plain)
	var scratch [utf8.UTFMax]byte
	for ; pos < len(s); pos = plainMarks.Next(s, pos) {
		text, size, skip := scratch[:0], 0, 1
		switch s[pos] {
		case '\\':
			for pos+skip < len(s) && s[pos+skip] == '\\' {
				skip++
			}
			// Outside a quoted string, \b and \f are mostly LaTeX.
			if rest := s[pos+skip:]; rest != "" && rest[0] != 'b' && rest[0] != 'f' && !isDotFile(s, pos+skip) {
				text, size = backslash(text, s[pos:], skip, false)
			}
		case '%':
			if text, size = percent(text, s[pos:]); size > 0 && isWildcard(s, pos, text[0]) {
				size = 0
			}
		case '&':
			text, size = entity(text, s[pos:])
		case '\x1b':
			if size = colourCode(s[pos:]); size > 0 {
				w.replace(pos, pos+size, nil)
				pos += size
				continue
			}
		default:
			pos = w.foldRunes(pos)
			continue
		}
		if size == 0 {
			pos += skip
			continue
		}
		if text[0] == '"' && w.view.quote == "" {
			w.view.quote = s[pos : pos+size]
		}
		// Quotes of several levels look alike once their backslashes are gone, so those start no structure.
		again = again || syntaxMarks.Has(text[0]) && size > skip+1 || text[0] >= utf8.RuneSelf
		w.replace(pos, pos+size, text)
		pos += size
	}
	return w.finish(), again
}

// isDotFile reports whether the byte at pos, after a backslash, starts a name such as .config in a Windows path.
func isDotFile(s string, pos int) bool {
	const longestPath = 128
	return s[pos] == '.' && strings.Contains(s[max(0, pos-longestPath):pos], `:\`)
}

// isWildcard reports whether the % at pos only looks like an escape of c, as
// in LIKE '%415-555-0132%'. No encoder escapes one letter or digit alone.
func isWildcard(s string, pos int, c byte) bool {
	const longestPattern = 64
	rest := s[pos+3 : min(len(s), pos+longestPattern)]
	if scan.IsAlnum(c) && !strings.HasPrefix(rest, "%") && (pos < 3 || s[pos-3] != '%') {
		return true
	}
	next := strings.IndexByte(rest, '%')
	return pos > 0 && s[pos-1] == '\'' && next >= 0 && strings.HasPrefix(rest[next:], "%'")
}

// Readable returns s as detectors would see it in plain text. It allocates: it
// is for tables and training data.
func Readable(s string) string {
	var b Buffer
	text, _ := b.Plain(Original(s), 0)
	return text.S
}
