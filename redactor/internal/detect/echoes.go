package detect

import (
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// A validation error echoes the value that it refuses, at some distance from the field's name.

// maxErrorBytes is how far from its field an echoed value is sought, and how far it is read.
const maxErrorBytes = 512

// fieldAbove returns the field of pydantic's input_value=, whose key starts at pos:
// the line before the indented message.
func fieldAbove(s string, pos int) string {
	s = s[max(0, pos-maxErrorBytes):pos]
	end := strings.LastIndex(s, "\n  ")
	if end < 0 || !strings.Contains(s[end:], "[type=") || strings.Contains(s[end:], "[type=missing") { // that one echoes the parent
		return ""
	}
	return strings.TrimSpace(s[strings.LastIndexAny(s[:end], "\n ")+1 : end])
}

// addConflict reads PostgreSQL's Key (name, phone)=(Ann, 4155550132), whose = is at mark.
func (f *pairFinder) addConflict(mark int) bool {
	before := f.S[max(0, mark-2*maxKeyBytes) : mark-1]
	open := strings.LastIndexByte(before, '(')
	if open < 0 || !strings.HasSuffix(before[:open], "Key ") || !strings.HasPrefix(f.S[mark:], "=(") {
		return false
	}
	f.unsorted = true
	f.readRows(&table{delimiter: ',', rowEnd: ')', bare: true, limit: mark + maxErrorBytes}, before[open+1:], mark+1)
	return true
}

// echoLeads stand between a field's name and its value, each in quotes: in a list of pairs, and in the errors of Joi and GraphQL.
var echoLeads = []string{", ", ",", ", b", " with value ", " got invalid value "}

// Keys that are no cue need one here, as no mark follows them.
var _ = hint.NewTextCue("first name", "last name", "full name", "firstname", "lastname", "surname", "cookie")

// readQuoted reads the value after a mention that ends a name in quotes: ("password", "x").
func (d *Detector) readQuoted(m *hint.Mention) bool {
	quote := d.S[m.End]
	from := max(0, m.Start-maxPadding)
	open := from + strings.LastIndexByte(d.S[from:m.Start], quote)
	rest := d.S[m.End+1 : min(len(d.S), m.End+maxErrorBytes)]
	lead, value, _ := strings.Cut(rest[:min(len(rest), maxPadding)], string(quote))
	if open < from || !slices.Contains(echoLeads, lead) || value == "" {
		return false
	}
	start := m.End + len(lead) + len(`""`)
	end := start + strings.IndexByte(rest[len(lead)+1:], quote)
	if end <= start || lead[0] == ',' && !d.isTuple(open, start, end) {
		return false
	}
	if key := d.Keys.Of(d.S[open+1 : m.End]).Key; key.Announces() && !slices.ContainsFunc(d.Pairs[max(0, len(d.Pairs)-1):], func(p site.Pair) bool { return p.Start == start }) {
		d.Pairs = append(d.Pairs, cell(key, start, end))
		return true
	}
	return false
}

// isTuple reports whether the name whose quote is at open and the value are an item of a list, and not two names of fields.
func (d *Detector) isTuple(open, start, end int) bool {
	before := strings.TrimSuffix(d.S[:open], "b")
	if len(before) < len("[(") || !scan.OneOf(before[len(before)-1], "([") || !scan.OneOf(before[len(before)-2], "[ ,") || !scan.OneOf(d.Byte(end+1), ")]") {
		return false
	}
	return d.HasDigit(start, end) && end-start > len("line2_address") ||
		(d.HasDigit(start, end) || d.IsUpper(start)) && d.Keys.Of(d.S[start:end]).Key == hint.Key{}
}

// findRejected narrows a pair to the value in Spring's "on field 'x': rejected value [...]".
func findRejected(s string, pair *site.Pair) bool {
	const opening = "rejected value ["
	rest, ok := strings.CutPrefix(s[pair.Start:min(len(s), pair.Start+maxErrorBytes)], opening)
	if !ok {
		return false
	}
	end := strings.Index(rest, "]; ")
	if end < 0 {
		if end = strings.IndexAny(rest, "]\n"); end < 0 {
			end = len(rest)
		}
	}
	pair.Start += len(opening)
	pair.End, pair.Closed = pair.Start+end, true
	return true
}
