package guard

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// wellFormed reports whether text is one JSON value. It refuses repeated keys,
// of which a check and a consumer might each read another.
func wellFormed(text string) bool { return jsontext.Value(text).IsValid() }

// mapStrings passes every string and key of a JSON value through change, and
// keeps all other bytes. It reports whether text is JSON.
func mapStrings(text string, change func(string) string) (string, bool) {
	if !wellFormed(text) {
		return "", false
	}
	var out []byte
	copied := 0
	decoder := jsontext.NewDecoder(strings.NewReader(text))
	for kind := decoder.PeekKind(); kind != 0; kind = decoder.PeekKind() {
		if kind != '"' {
			_, _ = decoder.ReadToken() // here and below, well-formed JSON gives no error
			continue
		}
		quoted, _ := decoder.ReadValue()
		before, _ := jsontext.AppendUnquote(nil, quoted)
		if after := change(string(before)); after != string(before) {
			end := int(decoder.InputOffset())
			out, _ = jsontext.AppendQuote(append(out, text[copied:end-len(quoted)]...), after)
			copied = end
		}
	}
	return string(out) + text[copied:], true
}
