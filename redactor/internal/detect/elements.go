package detect

import (
	"cmp"
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// maxElementBytes is the longest XML element that is read as a pair, its opening tag included.
const maxElementBytes = 512

// maxStrayBrackets is how many < an element's value may hold.
const maxStrayBrackets = 4

var (
	tagStarts = scan.SetOf("<")
	tagEnds   = scan.SetOf(" \t\r\n>")
)

// findElements adds <key>value</key> to the pairs.
func (d *Detector) findElements() {
	in := &d.Input
	first := strings.IndexByte(in.S, '<')
	if first < 0 {
		return
	}
	named := "" // by the element before: <name>db.password</name><value>
	for from, pos := 0, first; pos < len(in.S); pos = tagStarts.Next(in.S, pos+1) {
		if in.Byte(pos+1) == '/' {
			named = d.addElement(max(from, pos-maxElementBytes), pos, named)
			from = pos + 1
		}
	}
}

// addElement reads the element that opens at or after from and whose closing tag is at closer.
// It returns the key that the element gives to the next, if any.
func (d *Detector) addElement(from, closer int, named string) (next string) {
	const dataOpen, dataClose = "<![CDATA[", "]]>"
	s := d.S[:closer]
	start, end := from+strings.LastIndex(s[from:], dataOpen), closer
	isData := start >= from && strings.HasSuffix(s[start+len(dataOpen):], dataClose)
	if !isData {
		start = closer
	}
	open := from + strings.LastIndexByte(s[from:start], '<')
	if open < from {
		return ""
	}
	name := s[open+1 : tagEnds.Next(s, open+1)]
	// A generated password may hold a < that was not escaped.
	for tries := 0; !d.closes(closer, name); tries++ {
		if open = from + strings.LastIndexByte(s[from:open], '<'); open < from || tries == maxStrayBrackets || strings.HasSuffix(s, "/>") {
			return ""
		}
		name = s[open+1 : tagEnds.Next(s, open+1)]
	}
	if isData {
		start, end = start+len(dataOpen), closer-len(dataClose)
	} else if start = open + strings.IndexByte(s[open:], '>') + 1; start == open {
		return ""
	}
	value := strings.TrimLeft(s[start:end], " \t\r\n")
	start = end - len(value)
	value = strings.TrimRight(value, " \t\r\n")
	key := d.Keys.Of(name).Key
	switch {
	case name == "parameter" || name == "field" || name == "property": // <parameter name="dob">
		if _, rest, ok := strings.Cut(s[open:start], ` name="`); ok {
			named, _, _ = strings.Cut(rest, `"`)
			key = d.keyNamed(named, key)
		}
	case name == "name" || name == "key":
		next = value[:min(len(value), maxKeyBytes)]
	case name == "value" && named != "":
		key = d.keyNamed(named, key)
	}
	if key = key.For(value); key.Says() && value != "" {
		d.Pairs = append(d.Pairs, site.Pair{Key: key, KeyStart: open + 1, Start: start, End: start + len(value), Closed: true, Mark: '>'})
	}
	return next
}

// keyNamed returns what name says of an element's value. A field rule for the element itself still holds.
func (d *Detector) keyNamed(name string, element hint.Key) hint.Key {
	key := d.Keys.Of(name).Key
	key.Action, key.Context = cmp.Or(element.Action, key.Action), key.Context|element.Context
	return key
}

// closes reports whether the closing tag at closer has that name, as far as the text goes.
func (d *Detector) closes(closer int, name string) bool {
	rest, ok := strings.CutPrefix(d.S[closer+len("</"):], name)
	return ok && name != "" && len(name) <= maxKeyBytes && (rest == "" || tagEnds.Has(rest[0]))
}
