package detect

import (
	"strings"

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
