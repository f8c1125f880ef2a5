package address

import (
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var keyRule = site.NewRule(Entity, "address-key", 0.85, site.RestOfLine)

// longestValue is the length above which a value is a text that may have an address in it.
const longestValue = 256

var lineEnds = scan.SetOf("\r\n\"|;={}<>")

// AtPair takes the value under an address key, unless it is plainly something else.
func AtPair(in *site.Input, pair *site.Pair) {
	if !pair.Key.Has(hint.Address) || pair.Start == pair.End {
		return
	}
	t := text{in}
	start, end := pair.Start, pair.End
	if !pair.Closed {
		if end = t.bareEnd(pair); end <= start {
			return
		}
	}
	if end-start <= longestValue && t.isPostal(start, end) {
		in.Add(keyRule, start, end)
	}
}

// bareEnd returns the end of an unquoted value that has a number and a name, or else its start.
func (t text) bareEnd(pair *site.Pair) int {
	limit := lineEnds.Next(t.S[:min(len(t.S), pair.Start+longestValue)], pair.Start)
	first := t.WordAt(pair.Start)
	if first < 0 || t.start(first) != pair.Start || t.isLabel(first) && t.digits(first) == 0 {
		return pair.Start
	}
	last, numbered, named := first-1, false, false
	ownLine := pair.Mark == ':' && t.startsLine(pair.KeyStart)
	for i := first; t.has(i) && t.end(i) <= limit; i++ {
		wide := t.IsWide(t.start(i))
		parted := t.separator(i) == none && t.gap(i) != "" && t.unitEnd(i) == 0
		if i > first && (t.isLabel(i) && (!ownLine || t.gap(i+1) != "/") || parted && (!ownLine || !t.goesOnList(i)) ||
			t.is(i, ordinary) && !t.capital(i) && !t.is(i, particle) ||
			(t.gap(i) == ", " || t.gap(i) == ",") && wide || t.digits(i) > len("01310200")) {
			break
		}
		numbered = numbered || t.isHouseNumber(i) && t.standsAlone(i) && !t.isQuantity(i)
		named = named || (wide || t.capital(i) || t.digits(first) > 0 && t.Words[i].Len() > 3 && ownLine) && !t.hasDigit(i)
		last = i
	}
	if ownLine && last > first && t.capital(first) && t.capital(last) && t.end(last) == limit && scan.OneOf(t.Byte(limit), "\r\n\x00") {
		numbered = true // a house may have a name instead
	}
	if !numbered || !named || t.is(first, ordinary) && !t.capital(first) {
		return pair.Start
	}
	if tail := t.tail(last); tail.sure {
		return tail.end
	}
	return t.end(last)
}

// startsLine reports whether only an indent or a bullet stands before pos.
func (t text) startsLine(pos int) bool {
	const longestIndent = 16
	before := strings.TrimRight(t.S[max(0, pos-longestIndent):pos], " \t-*")
	return before == "" || before[len(before)-1] == '\n'
}

var (
	hexLike  = scan.SetOf("0123456789abcdefABCDEFxX:.-[]/%")
	noValues = map[string]bool{
		"null": true, "none": true, "nil": true, "undefined": true, "unknown": true, "n/a": true, "true": true, "false": true, "string": true,
		"str": true, "object": true, "text": true, "required": true, "optional": true, "address": true, "street": true, "localhost": true,
		"redacted": true, "home": true, "work": true, "billing": true, "shipping": true, "default": true, "same": true,
		"varchar": true, "invalid": true,
	}
)

// isPostal turns away machines' addresses, templates, and what a schema or a form says of the field.
func (t text) isPostal(start, end int) bool {
	const longestPostcode = 10
	value := t.S[start:end]
	kind, _, _ := strings.Cut(string(t.Lower[start:end]), "(") // VARCHAR(255)
	if noValues[kind] || strings.ContainsAny(value, "@{}<>$*=%\\") || strings.HasPrefix(value, " +") ||
		strings.Contains(value, "://") || t.WordAt(end-1) < 0 || t.end(t.WordAt(end-1)) <= start {
		return false
	}
	if !strings.ContainsAny(value, " \n") && value[0] < utf8.RuneSelf {
		if strings.ContainsAny(value, ":._/") || len(value) > longestPostcode &&
			(strings.ContainsAny(value, "0123456789") || strings.Trim(value, "abcdefABCDEF") == "") ||
			strings.HasPrefix(value, "0x") {
			return false
		}
		return t.IsUpper(start) || scan.IsDigit(value[0]) // one word in lower case is a host: redis
	}
	first, _, _ := strings.Cut(value, " ")
	return !listsMachines(value) && strings.Count(first, ".") < 3 && !t.describesField(start, end)
}

// listsMachines is true of a list of IP or MAC addresses.
func listsMachines(value string) bool {
	for i := range len(value) {
		if !hexLike.Has(value[i]) && value[i] != ',' && value[i] != ' ' {
			return false
		}
	}
	return strings.ContainsAny(value, ".:")
}

// describesField is true of "The street address" and "is required".
func (t text) describesField(start, end int) bool {
	for i := max(0, t.WordAt(start)); t.has(i) && t.end(i) <= end; i++ {
		if t.start(i) >= start && t.is(i, aboutField) {
			return true
		}
	}
	return false
}
