package decode

import (
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// sextets maps the characters of both base64 alphabets to their values, and others to 0xff.
var sextets = func() (table [256]byte) {
	for c := range table {
		table[c] = byte(strings.IndexByte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", byte(c)))
	}
	table['-'], table['_'] = 62, 63
	return table
}()

var notBase64 = func() *scan.Set {
	var others []byte
	for c := range byte(utf8.RuneSelf) {
		if sextets[c] == 0xff {
			others = append(others, c)
		}
	}
	return scan.NewSet(string(others), true)
}()

// Base64End returns the end of the base64 that starts at s[start], with its
// padding and, if it is wrapped as in mail, its further lines.
func Base64End(s string, start int) int {
	end := notBase64.Next(s, start)
	for width, line := end-start, end-start; line == width && (width == 60 || width == 64 || width == 76); {
		next := len(s) - len(strings.TrimPrefix(strings.TrimPrefix(s[end:], "\r"), "\n"))
		lineEnd := notBase64.Next(s, next)
		padded := padding(s, lineEnd)
		// The last line must be whole groups and nothing else, or it is a word that follows.
		if line = lineEnd - next; line == 0 || line > width || (padded-next)%4 != 0 || line < width && padded == lineEnd && strings.HasPrefix(s[lineEnd:], " ") {
			break
		}
		end = lineEnd
	}
	return padding(s, end)
}

func padding(s string, end int) int {
	for n := 0; n < 2 && end < len(s) && s[end] == '='; n++ {
		end++
	}
	return end
}

// AppendBase64 decodes s, in either alphabet or a mix, and skips other bytes.
func AppendBase64(out []byte, s string) []byte {
	var group uint32
	bits := 0
	for i := range len(s) {
		if sextet := sextets[s[i]]; sextet != 0xff {
			if group, bits = group<<6|uint32(sextet), bits+6; bits >= 8 {
				bits -= 8
				out = append(out, byte(group>>bits))
			}
		}
	}
	return out
}

// Base64Size returns how many bytes s decodes to.
func Base64Size(s string) int {
	s = strings.TrimRight(s, "=")
	return (len(s) - strings.Count(s, "\n") - strings.Count(s, "\r")) * 3 / 4
}

// HoldsText reports whether the base64 s starts with readable text.
func HoldsText(s string) bool {
	if len(s) < 4 {
		return false
	}
	// Most candidates are ids and paths, which their first bytes give away.
	a, b, c := sextets[s[0]]<<2|sextets[s[1]]>>4, sextets[s[1]]<<4|sextets[s[2]]>>2, sextets[s[2]]<<6|sextets[s[3]]
	if !mayFollow(' ', a) || !mayFollow(a, b) || !mayFollow(b, c) {
		return false
	}
	var scratch [72]byte
	return isText(AppendBase64(scratch[:0], s[:min(len(s), 8)])) && isText(AppendBase64(scratch[:0], s[:min(len(s), 96)]))
}

// mayFollow reports whether next may come after previous in UTF-8 text.
func mayFollow(previous, next byte) bool {
	if utf8.RuneStart(next) {
		return previous < 0xc0 && next >= '\t' && next < 0xf5
	}
	return previous >= utf8.RuneSelf
}

func isText(data []byte) bool {
	for len(data) > 0 && utf8.FullRune(data) {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError || r < ' ' && r != '\n' && r != '\r' && r != '\t' {
			return false
		}
		data = data[size:]
	}
	return true
}

// Base64Like encodes text to take the place of sample, which stands after before.
func Base64Like(before, sample, text string) string {
	const longestName = 64
	encoding := base64.StdEncoding
	if strings.ContainsAny(sample, "-_") || strings.HasSuffix(before, "/") && !strings.ContainsAny(sample, "+/") {
		encoding = base64.URLEncoding
	}
	if len(sample)%4 != 0 && !strings.ContainsAny(sample, "=\n") {
		encoding = encoding.WithPadding(base64.NoPadding)
	}
	encoded := encoding.EncodeToString([]byte(text))
	before = before[max(0, len(before)-longestName):]
	if at := strings.LastIndexAny(before, "?& "); at >= 0 && before[at] != ' ' && strings.HasSuffix(before, "=") {
		return strings.ReplaceAll(encoded, "+", "%2B") // in a query, a plus would read as a space
	}
	return encoded
}
