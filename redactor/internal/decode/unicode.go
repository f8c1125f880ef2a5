package decode

import (
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/scrim/scrim/redactor/internal/scan"
)

const (
	unchanged = -1
	invisible = -2
)

// lookalike returns the ASCII character that r is another form of.
func lookalike(r rune, betweenDigits bool) rune {
	switch {
	case 0x3100 <= r && r < 0xfe50, 0xc0 <= r && r < 0x660: // most letters
		return unchanged
	case 0xff01 <= r && r <= 0xff5e: // full-width forms
		return r - 0xff01 + '!'
	case 0x2000 <= r && r <= 0x200a, r == 0xa0, r == 0x202f, r == 0x205f, r == 0x3000, r == 0x1680:
		return ' '
	case r == 0x85, r == 0x2028, r == 0x2029:
		return '\n'
	case 0x2010 <= r && r <= 0x2013, r == 0x2212, r == 0xfe58, r == 0xfe63:
		return '-'
	case r == '—', r == '―', r == 'ー': // between words these are no hyphens
		if betweenDigits {
			return '-'
		}
	case r == '‘', r == '’':
		return '\''
	case r == '“', r == '”':
		return '"'
	case r == '﹫':
		return '@'
	case 0x200b <= r && r <= 0x200f, 0x202a <= r && r <= 0x202e, 0x2060 <= r && r <= 0x2069, r == 0xfeff, r == 0xad, r == 0x180e:
		return invisible
	case 0x660 <= r && r <= 0x669, 0x6f0 <= r && r <= 0x6f9: // Arabic and Persian digits
		return '0' + r&15
	case 0x966 <= r && r <= 0xdef && 0x66 <= r&0x7f && r&0x7f <= 0x6f: // each Indian script has its digits at the same place
		return '0' + r&0x7f - 0x66
	case 0xe50 <= r && r <= 0xe59: // Thai digits
		return '0' + r&15
	case 0x1d400 <= r && r <= 0x1d6a3: // mathematical letters, used as bold and italics in chat
		return rune("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"[(r-0x1d400)%52])
	case 0x1d7ce <= r && r <= 0x1d7ff:
		return '0' + (r-0x1d7ce)%10
	}
	return unchanged
}

// foldRunes reads the run of characters outside ASCII at pos and returns its end.
func (w *writer) foldRunes(pos int) int {
	s := w.view.source.S
	var scratch [2 * utf8.UTFMax]byte
	for pos < len(s) && s[pos] >= utf8.RuneSelf {
		if c := s[pos]; 0xe4 <= c && c <= 0xed && pos+2 < len(s) && s[pos+1]&s[pos+2] >= utf8.RuneSelf { // Chinese and Korean
			pos += 3
			continue
		} else if 0xce <= c && c <= 0xd8 && pos+1 < len(s) && !utf8.RuneStart(s[pos+1]) { // Greek to Arabic letters
			pos += 2
			continue
		}
		r, size := utf8.DecodeRuneInString(s[pos:])
		end := pos + size
		switch ascii := lookalike(r, pos > 0 && end < len(s) && scan.IsDigit(s[pos-1]) && scan.IsDigit(s[end])); {
		case size == 1 && isLatin1Letter(s, pos):
			w.replace(pos, end, utf8.AppendRune(scratch[:0], rune(s[pos])))
		case ascii == invisible:
			w.replace(pos, end, nil)
		case ascii != unchanged:
			w.replace(pos, end, append(scratch[:0], byte(ascii)))
		case 0x300 <= r && r <= 0x36f && pos > w.copied && scan.IsLetter(s[pos-1]): // an accent typed apart
			w.replace(pos-1, end, append(scratch[:0], norm.NFC.String(s[pos-1:end])...))
		}
		pos = end
	}
	return pos
}

// isLatin1Letter reports whether a byte that is not UTF-8 stands in a word as an
// accented letter of Latin-1 would. Binary data seldom has letters on both sides of it.
func isLatin1Letter(s string, pos int) bool {
	letter := func(at int) bool { return uint(at) < uint(len(s)) && scan.IsLetter(s[at]) }
	return s[pos] >= 0xc0 && s[pos] < 0xfe && s[pos] != '×' && s[pos] != '÷' &&
		(letter(pos-1) && (letter(pos+1) || letter(pos-2)) || letter(pos+1) && letter(pos+2))
}
