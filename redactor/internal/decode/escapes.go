package decode

import (
	"html"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// Each function here reads one escape at the start of s. It appends what the
// escape stands for to out and returns its length, or 0 if there is none.

var shortEscapes = [256]byte{'n': '\n', 't': '\t', 'r': '\r', 'b': '\b', 'f': '\f', '"': '"', '\'': '\'', '/': '/', '\\': '\\'}

// backslash reads an escape of JSON, Python or protobuf text, whose one or more
// backslashes are the first n bytes of s. binary says that \xNN is a byte in any case.
func backslash(out []byte, s string, n int, binary bool) ([]byte, int) {
	if n == len(s) {
		return out, 0
	}
	if c := shortEscapes[s[n]]; c != 0 {
		return append(out, c), n + 1
	}
	switch s[n] {
	case '_', '@', '.', '+', '-': // those of Markdown and of patterns, which end up in addresses and keys
		return append(out, s[n]), n + 1
	case 'u':
		r, ok := number(s[n+1:], 4, 16)
		if !ok {
			return out, 0
		}
		if rest := s[n+5:]; utf16.IsSurrogate(r) && strings.HasPrefix(rest, s[:n+1]) {
			if low, _ := number(rest[n+1:], 4, 16); utf16.DecodeRune(r, low) != utf8.RuneError {
				return utf8.AppendRune(out, utf16.DecodeRune(r, low)), 2 * (n + 5)
			}
		}
		return utf8.AppendRune(out, r), n + 5
	case 'U':
		if r, ok := number(s[n+1:], 8, 16); ok && utf8.ValidRune(r) {
			return utf8.AppendRune(out, r), n + 9
		}
	case 'x':
		if text, size := encodedRune(out, s, s[:n+1], 2, 16); size > 0 {
			return text, size
		}
		if r, ok := number(s[n+1:], 2, 16); ok && binary {
			return append(out, byte(r)), n + 3
		} else if ok {
			return utf8.AppendRune(out, r), n + 3
		}
	case '3':
		return encodedRune(out, s, s[:n], 3, 8)
	}
	return out, 0
}

// encodedRune reads the bytes of one UTF-8 character, each spelled as prefix and digits.
func encodedRune(out []byte, s, prefix string, digits int, base rune) ([]byte, int) {
	text := out
	for size := 0; strings.HasPrefix(s[size:], prefix); {
		c, ok := number(s[size+len(prefix):], digits, base)
		if !ok {
			break
		}
		text, size = append(text, byte(c)), size+len(prefix)+digits
		if char := text[len(out):]; utf8.FullRune(char) {
			if utf8.Valid(char) {
				return text, size
			}
			break
		}
	}
	return out, 0
}

func percent(out []byte, s string) ([]byte, int) { return encodedRune(out, s, "%", 2, 16) }

// colourCode returns the length of the terminal colour or erase code at the
// start of s, or 0. Left in, its last letter would join the word that follows.
func colourCode(s string) int {
	parameters, ok := strings.CutPrefix(s, "\x1b[")
	if rest := strings.TrimLeft(parameters, "0123456789;:"); ok && rest != "" && (rest[0] == 'm' || rest[0] == 'K') {
		return len(s) - len(rest) + 1
	}
	return 0
}

const maxEntity = len("&#x0010FFFF;")

// EntitySize returns the length of what looks like an HTML entity at the start of s, or 0.
func EntitySize(s string) int {
	end := entityBytes.Skip(s[:min(len(s), maxEntity)], 1)
	if end < 3 || end == len(s) || s[end] != ';' {
		return 0
	}
	return end + 1
}

var entityBytes = scan.SetOf("#0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")

func entity(out []byte, s string) ([]byte, int) {
	size := EntitySize(s)
	if size == 0 {
		return out, 0
	}
	switch name := s[:size]; name { // the usual ones, without the library's allocation
	case "&amp;":
		out = append(out, '&')
	case "&lt;":
		out = append(out, '<')
	case "&gt;":
		out = append(out, '>')
	case "&quot;":
		out = append(out, '"')
	default:
		text := html.UnescapeString(name)
		if utf8.RuneCountInString(text) != 1 {
			return out, 0
		}
		out = append(out, text...)
	}
	return out, size
}

// number reads exactly n digits of a base up to 16.
func number(s string, n int, base rune) (value rune, ok bool) {
	if len(s) < n {
		return 0, false
	}
	for _, c := range []byte(s[:n]) {
		digit := rune(c - '0')
		if scan.IsLetter(c) {
			digit = rune(c|0x20-'a') + 10
		} else if !scan.IsDigit(c) {
			return 0, false
		}
		if digit >= base {
			return 0, false
		}
		value = value*base + digit
	}
	return value, true
}
