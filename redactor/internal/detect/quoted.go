package detect

import (
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// This file finds the pairs that have no mark: a name in quotes, and soon after it a value in quotes.

// quotedLeads stand between a field's name and its value, each in quotes: in a list of pairs, and in the errors of Joi and GraphQL.
var quotedLeads = []string{", ", ",", ", b", " with value ", " got invalid value "}

// Keys that are no cue need one here, as no mark follows them.
var _ = hint.NewTextCue("first name", "last name", "full name", "firstname", "lastname", "surname", "cookie")

// readQuoted reads the value after a mention that ends a name in quotes: ("password", "x").
func (d *Detector) readQuoted(m *hint.Mention) bool {
	quote := d.S[m.End]
	from := max(0, m.Start-maxPadding)
	open := from + strings.LastIndexByte(d.S[from:m.Start], quote)
	rest := d.S[m.End+1 : min(len(d.S), m.End+maxErrorBytes)]
	lead, value, _ := strings.Cut(rest[:min(len(rest), maxPadding)], string(quote))
	if open < from || !slices.Contains(quotedLeads, lead) || value == "" {
		return false
	}
	start := m.End + len(lead) + len(`""`)
	end := start + strings.IndexByte(rest[len(lead)+1:], quote)
	key := d.Keys.Of(d.S[open+1 : m.End]).Key
	if end <= start || !key.Announces() || lead[0] == ',' && !d.isTuple(key, open, start, end) {
		return false
	}
	if n := len(d.Pairs); n == 0 || d.Pairs[n-1].Start != start { // "api key" and "key" end together
		d.Pairs = append(d.Pairs, cell(key, start, end))
	}
	return true
}

// isTuple reports whether the name whose quote is at open and the value are an item of a list, and not two names of fields.
func (d *Detector) isTuple(key hint.Key, open, start, end int) bool {
	before := strings.TrimSuffix(d.S[:open], "b")
	if len(before) < len("[(") || !scan.OneOf(before[len(before)-1], "([") || !scan.OneOf(before[len(before)-2], "[ ,") || !scan.OneOf(d.Byte(end+1), ")]") {
		return false
	}
	hasDigit, isTitle := d.HasDigit(start, end), d.IsUpper(start) && !d.IsUpper(end-1) && key.Has(hint.Person)
	return hasDigit && end-start > len("line2_address") || (hasDigit || isTitle) && d.Keys.Of(d.S[start:end]).Key == hint.Key{}
}
