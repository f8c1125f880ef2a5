package guard

import (
	"cmp"
	"html"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/scrim/scrim/redactor"
)

// placeholder matches <ENTITY> with any suffix, and <WITHHELD>, also as a model writes them in HTML or a URL.
var placeholder = regexp.MustCompile(`(<|&lt;|%3[Cc])(([A-Z][A-Z0-9_]*?)(?:_([0-9a-f]+))?)(?:>|&gt;|%3[Ee])`)

// restoreArguments puts the values back into JSON. It refuses a placeholder that it cannot vouch for.
func (v *vault) restoreArguments(args string) (string, error) {
	var stranger string
	var restore func(string) string
	restore = func(text string) string {
		// A string that holds JSON, such as a request body, has to stay JSON.
		if start := strings.TrimSpace(text); strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") {
			if restored, isJSON := mapStrings(text, restore); isJSON {
				return restored
			}
		}
		if !strings.ContainsAny(text, "<&%") {
			return text
		}
		return placeholder.ReplaceAllStringFunc(text, func(match string) string {
			value, known := v.valueOf(match)
			if !known {
				stranger = cmp.Or(stranger, match)
			}
			return value
		})
	}
	restored, _ := mapStrings(args, restore)
	if stranger != "" {
		return "", &RefusedError{stranger + " stands for no value that is available now. " +
			"Use the placeholder in the user's own message, look the value up again, or ask the user for it."}
	}
	return restored, nil
}

// valueOf returns what a match of placeholder stands for, escaped as the match is. A tag such as <BR> stands for itself.
func (v *vault) valueOf(match string) (value string, known bool) {
	parts := placeholder.FindStringSubmatch(match)
	bracket, plain, entity := parts[1], "<"+parts[2]+">", parts[3]
	number, _ := strconv.Atoi(parts[4]) // 0, which is never issued, for a hash or no suffix
	e := v.byLabel[label{entity, number}]
	switch {
	case e == nil || e.String() != plain:
		_, ours := v.guard.entities[entity]
		return match, !ours && plain != redactor.Withheld
	case bracket == "<":
		return e.value, true
	case bracket == "&lt;":
		return html.EscapeString(e.value), true
	}
	return strings.ReplaceAll(url.QueryEscape(e.value), "+", "%20"), true // "+" is a space only in a query
}
