package detect

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// Languages print things around a value: Some("x"), Optional[x], []string{"x"}, N'x', string(1) "x" and Password(value=x).

var (
	// wrappers hand on the value in their brackets, or a hash or another form of it.
	wrappers = site.NewWords(`some optional secret secretstr securestring string byte crypt md5 sha1 sha2 hash
		lower upper trim isodate numberlong to_date`)
	typeName     = scan.SetOf("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
	bareStops    = scan.SetOf("()[]{}<>\r\n" + quotes)
	afterBare    = scan.SetOf(" ,;.&|)]}\r\n\x00" + quotes)
	debugPrefix  = scan.SetOf("(stringle=0123456789) ")
	wrapperMarks = scan.SetOf("([{'~?%$:")
)

// mayBeWrapped turns away the values that are plainly neither in a wrapper nor a placeholder.
func (d *Detector) mayBeWrapped(pos int) bool { return wrapperMarks.Has(d.Lower[d.TokenEnd(pos)]) }

// unwrap returns the value inside the wrappers at pos, if there are any.
func (d *Detector) unwrap(key hint.Key, pos int) (start, end int, ok bool) {
	const mostWrappers, longest = 2, 256
	s := d.S[:min(len(d.S), pos+longest)]
	for range mostWrappers {
		inner := d.pastWrapper(s, pos)
		if inner == pos || inner >= len(s) {
			break
		}
		if quote := s[inner]; isQuote(quote) {
			length := strings.IndexByte(s[inner+1:], quote)
			end = inner + 1 + length
			return inner + 1, end, length > 0 && afterClosers.Has(d.Byte(end+1)) && !strings.Contains(s[inner:end], "\n") && !isFirstOfList(s, inner, end)
		}
		if end = bareStops.Next(s, inner); end < len(s) && scan.OneOf(s[end], ")]}") && afterBare.Has(d.Byte(end+1)) {
			if s[inner-1] == ':' { // {String:x Valid:true}
				end = spaces.Next(s[:end], inner)
			}
			return inner, end, inner < end && d.isPrinted(key, inner, end)
		}
		pos = inner
	}
	return 0, 0, false
}

// isFirstOfList is true of the "a" in ["a", "b"], whose items are for the detectors to read.
func isFirstOfList(s string, open, end int) bool {
	return s[open-1] == '[' && strings.HasPrefix(s[end+1:], ",")
}

// isPrinted tells a value without quotes from a type or a variable: Optional[str], Some(name).
func (d *Detector) isPrinted(key hint.Key, start, end int) bool {
	value := d.S[start:end]
	if strings.Contains(value, ", ") || strings.Contains(value, "; ") {
		return false
	}
	if key.Has(hint.Secret | hint.Credential) {
		const shortest = 6
		return d.HasDigit(start, end) && len(value) >= shortest && !spaces.HasAny(value) && !strings.HasPrefix(value, "bytes") ||
			d.S[start-1] == '=' && d.S[end-1] == '!'
	}
	return d.HasDigit(start, end) || d.IsUpper(start) && !d.HasUpper(start+len("McA"), spaces.Next(d.S[:end], start))
}

// pastWrapper returns where the inside of the wrapper at pos starts, or pos.
func (d *Detector) pastWrapper(s string, pos int) int {
	const longestName = 24
	rest := s[pos:]
	switch {
	case strings.HasPrefix(rest, "N'"), strings.HasPrefix(rest, "E'"):
		return pos + 1
	case strings.HasPrefix(rest, "~D["), strings.HasPrefix(rest, "Optional["):
		return pos + strings.IndexByte(rest, '[') + 1
	case strings.HasPrefix(rest, "string("), strings.HasPrefix(rest, "(string) "): // PHP's var_dump and Go's spew
		if end := debugPrefix.Skip(s, pos); strings.HasSuffix(s[:end], ") ") {
			return end
		}
	}
	name := len(s) - len(strings.TrimPrefix(rest, "[]"))
	open := typeName.Skip(s[:min(len(s), name+longestName)], name)
	if open == len(s) || !scan.OneOf(s[open], "([{") {
		return pos
	}
	if inner := d.pastPart(s, open+1); inner > 0 {
		return inner
	}
	if open == pos && s[open] != '{' || s[open] != '[' && wrappers.Spells(&d.Input, name, open) {
		return open + 1
	}
	return pos
}

// pastPart returns the start of the value after a key at pos that only names a part, such as "value:", or 0.
func (d *Detector) pastPart(s string, pos int) int {
	const longest = len("contains")
	if d.Byte(pos) == ' ' {
		pos++
	}
	mark := typeName.Skip(s[:min(len(s), pos+longest)], pos)
	if mark <= pos || mark >= len(s) || s[mark] != ':' && s[mark] != '=' || !d.Keys.Of(s[pos:mark]).Key.Has(hint.Part) {
		return 0
	}
	if d.Byte(mark+1) == ' ' {
		mark++
	}
	return mark + 1
}
