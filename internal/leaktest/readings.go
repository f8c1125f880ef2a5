package leaktest

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxRounds is how many encodings, one inside another, a reader is taken to undo.
const maxRounds = 6

// Readable returns all that a reader could get out of a text or a JSON document by
// undoing its encodings. A NUL stands between one reading and the next.
func Readable(text string) string {
	found := readings{}
	if tree, ok := parseJSON(text); ok {
		found.addTree(tree, 0)
	} else {
		found.addText(text, 0)
	}
	return norm.NFC.String(strings.Join(slices.Sorted(maps.Keys(found)), "\x00"))
}

type readings map[string]bool

func (r readings) addTree(node any, round int) {
	switch node := node.(type) {
	case map[string]any:
		for key, value := range node {
			if !fixedFields[key] {
				r.addText(key, round)
				r.addTree(value, round)
			}
		}
	case []any:
		for _, item := range node {
			r.addTree(item, round)
		}
	case json.Number:
		r[node.String()] = true
		if double, err := node.Float64(); err == nil && strings.ContainsAny(node.String(), "eE") {
			r[strconv.FormatFloat(double, 'f', -1, 64)] = true
		}
	case string:
		r.addText(node, round)
	}
}

var (
	backslashEscape = regexp.MustCompile(`\\+(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[nrt"'])`)
	percentEscape   = regexp.MustCompile(`%[0-9a-fA-F]{2}`)
	base64Run       = regexp.MustCompile(`[A-Za-z0-9+/_-]{16,}`)
	toURLAlphabet   = strings.NewReplacer("+", "-", "/", "_")
)

func (r readings) addText(text string, round int) {
	if r[text] {
		return
	}
	r[text] = true
	if round == maxRounds {
		return
	}
	if tree, ok := parseJSON(text); ok {
		r.addTree(tree, round+1)
		return
	}
	r.addText(backslashEscape.ReplaceAllStringFunc(text, unescape), round+1)
	r.addText(percentEscape.ReplaceAllStringFunc(text, unescape), round+1)
	r.addText(strings.ReplaceAll(text, "+", " "), round+1)
	r.addText(html.UnescapeString(text), round+1)
	for _, run := range base64Run.FindAllString(text, -1) {
		if data, err := base64.RawURLEncoding.DecodeString(toURLAlphabet.Replace(run)); err == nil && utf8.Valid(data) {
			r.addText(string(data), round+1)
		}
	}
}

func unescape(escape string) string {
	escape = strings.TrimLeft(escape, `\`)
	code, _ := strconv.ParseUint(escape[1:], 16, 16)
	switch escape[0] {
	case 'u':
		return string(rune(code))
	case 'x', '%':
		return string([]byte{byte(code)})
	case 'n', 'r', 't':
		return "\n"
	}
	return escape
}

// parseJSON accepts an object, an array or a string.
func parseJSON(text string) (tree any, ok bool) {
	if text = strings.TrimSpace(text); text == "" || !strings.Contains(`{["`, text[:1]) || !json.Valid([]byte(text)) {
		return nil, false
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(&tree)
	return tree, err == nil
}
