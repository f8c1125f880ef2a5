package phone

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/numeral"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// isWrapped finds a number that goes on after the groups from first to last, or before them. A code
// of two digits at the end of a line is too short to be a site of its own.
func isWrapped(in *site.Input, plans *Plans, first, last int) bool {
	if code := first - 1; code > 0 && in.Words[code].Len() <= 2 && in.DigitsEnd(int(in.Words[code].Start)) == int(in.Words[code].End) && numeral.MayWrap(in, code, code) {
		return findWrapped(in, plans, code, code)
	}
	return numeral.MayWrap(in, first, last) && findWrapped(in, plans, first, last)
}

// findWrapped finds a number whose groups from first to last end a line, and which goes on in the next.
func findWrapped(in *site.Input, plans *Plans, first, last int) bool {
	const shortestLine, mostRest = 32, 4
	if first == last && in.Words[first].Len() >= minUncued {
		return false // lines break between groups
	}
	f := finder{in: in, plans: plans, from: first, last: last, context: evidenceFor(in, first, last)}
	var c candidate
	if f.whole(&c, first) != nil {
		return false
	}
	for f.last++; f.last < last+mostRest && f.last+1 < len(in.Words) && len(in.Gap(f.last+1)) == 1 && joiners.Has(in.Gap(f.last + 1)[0]) &&
		scan.IsDigit(in.Word(f.last + 1)[0]); {
		f.last++
	}
	for word := last + 1; word <= f.last; word++ {
		if in.DigitsEnd(int(in.Words[word].Start)) != int(in.Words[word].End) {
			return false
		}
	}
	rule := f.whole(&c, first)
	if rule == nil || c.last <= last {
		return false
	}
	// Bare groups may be two rows of a list, unless the line is long enough to have been wrapped.
	end := int(in.Words[last].End)
	if rule == national && f.context == none && !c.isMarked() && !c.dashed && (end < shortestLine || strings.Contains(in.S[end-shortestLine:end], "\n")) {
		return false
	}
	f.report(rule, &c)
	return true
}

// whole returns the rule by which a number starts at first that its country's plan has a place for, or nil.
func (f *finder) whole(c *candidate, first int) *site.Rule {
	isPlaced := func(plus bool) bool {
		country, rest := f.plans.place(c, plus)
		return country != nil && country.lookUp(rest) != 0 && len(rest) >= minUncued
	}
	plus, hasPlus := plusBefore(f.in, int(f.in.Words[first].Start))
	switch {
	case hasPlus && f.international(c, first) && isPlaced(true):
		c.start = plus
		return international
	case f.national(c, first):
		return national
	case f.context == announced && f.cued(c, first, f.last) && c.count >= minUncued && isPlaced(false):
		return withCue
	}
	return nil
}
