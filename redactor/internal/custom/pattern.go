package custom

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// pattern runs a regular expression only where it could match: on the runs of
// bytes that it can consume, and only those that hold a byte that it needs.
type pattern struct {
	regexp  *regexp.Regexp
	anchors *scan.Set // every match holds one of these
	outside *scan.Set // no match holds one of these
	minLen  int
	// mostMatches, unless negative, is how many matches are sought in one run.
	mostMatches int
}

// After each match, a pattern such as x(.*y)? may read all the rest of a run in
// vain. To keep that linear, the last match sought takes the rest of the run.
const mostRereadings = 128

// rereads reports whether re has a repeat without bound inside a part that may be left out.
func rereads(re *syntax.Regexp, optional bool) bool {
	unbounded := re.Op == syntax.OpStar || re.Op == syntax.OpPlus || re.Op == syntax.OpRepeat && re.Max < 0
	inside := optional || re.Op != syntax.OpConcat && re.Op != syntax.OpCapture
	return unbounded && optional || slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return rereads(sub, inside) })
}

// OrdinaryText is what a pattern that matches everything covers.
const OrdinaryText = "Its a plain line of 42 Words x9"

func compile(expr string) (*pattern, error) {
	re, err := regexp.Compile(expr)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return nil, err
	}
	shape := shapeOf(tree)
	switch {
	case shape.minLen == 0:
		return nil, errors.New("it can match an empty text")
	case shape.needs == byteSet{}:
		return nil, errors.New("it can never match")
	case strings.TrimSpace(re.ReplaceAllString(OrdinaryText, "")) == "":
		return nil, errors.New("it matches everything")
	}
	outside := shape.uses
	for c := range outside {
		outside[c] = !outside[c]
	}
	p := &pattern{re, shape.needs.set(), outside.set(), shape.minLen, -1}
	if rereads(tree, false) {
		p.mostMatches = mostRereadings
	}
	return p, nil
}

func (p *pattern) find(s string, found func(start, end int)) {
	for pos := p.anchors.Next(s, 0); pos < len(s); pos = p.anchors.Next(s, pos) {
		start := pos
		for start > 0 && !p.outside.Has(s[start-1]) {
			start--
		}
		if pos = p.outside.Next(s, pos); pos-start < p.minLen {
			continue
		}
		// A byte more on each side lets ^, $ and \b see that the run is not the whole text.
		start = max(start-1, 0)
		matches := p.regexp.FindAllStringIndex(s[start:min(pos+1, len(s))], p.mostMatches)
		if len(matches) == p.mostMatches {
			matches[len(matches)-1][1] = pos - start
		}
		for _, match := range matches {
			found(start+match[0], start+match[1])
		}
	}
}

// byteSet has an entry for each ASCII byte, and a last one for all others.
type byteSet [utf8.RuneSelf + 1]bool

func (b *byteSet) addRange(lo, hi rune) {
	for r := min(lo, utf8.RuneSelf); r <= min(hi, utf8.RuneSelf); r++ {
		b[r] = true
	}
}

func (b *byteSet) add(other byteSet) {
	for c, in := range other {
		b[c] = b[c] || in
	}
}

// commonness estimates how often text has a byte of the set.
func (b *byteSet) commonness() (sum int) {
	for c, in := range b {
		switch {
		case !in:
		case c == ' ' || unicode.IsLower(rune(c)) || c == utf8.RuneSelf:
			sum += 20
		case c == '.' || c == ',' || c == '-':
			sum += 5
		default:
			sum++
		}
	}
	return sum
}

func (b *byteSet) set() *scan.Set {
	var ascii []byte
	for c, in := range b[:utf8.RuneSelf] {
		if in {
			ascii = append(ascii, byte(c))
		}
	}
	return scan.NewSet(string(ascii), b[utf8.RuneSelf])
}

// shape is what all matches of an expression have in common. needs counts only if minLen > 0.
type shape struct {
	uses, needs byteSet
	minLen      int
}

func oneOf(chars byteSet) shape { return shape{chars, chars, 1} }

func (s shape) then(next shape) shape {
	if next.minLen > 0 && (s.minLen == 0 || next.needs.commonness() < s.needs.commonness()) {
		s.needs = next.needs
	}
	s.uses.add(next.uses)
	s.minLen += next.minLen
	return s
}

func shapeOf(re *syntax.Regexp) (s shape) {
	var chars byteSet
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			chars = byteSet{}
			chars.addRange(r, r)
			for other := unicode.SimpleFold(r); other != r && re.Flags&syntax.FoldCase != 0; other = unicode.SimpleFold(other) {
				chars.addRange(other, other)
			}
			s = s.then(oneOf(chars))
		}
	case syntax.OpCharClass, syntax.OpNoMatch:
		for i := 0; i < len(re.Rune); i += 2 {
			chars.addRange(re.Rune[i], re.Rune[i+1])
		}
		s = oneOf(chars)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		chars.addRange(0, unicode.MaxRune)
		chars['\n'] = re.Op == syntax.OpAnyChar
		s = oneOf(chars)
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, sub := range re.Sub {
			s = s.then(shapeOf(sub))
		}
	case syntax.OpStar, syntax.OpQuest, syntax.OpRepeat:
		s = shapeOf(re.Sub[0])
		if s.minLen *= re.Min; re.Op != syntax.OpRepeat {
			s.minLen = 0
		}
	case syntax.OpAlternate:
		s = shapeOf(re.Sub[0])
		for _, sub := range re.Sub[1:] {
			other := shapeOf(sub)
			s.uses.add(other.uses)
			s.needs.add(other.needs)
			s.minLen = min(s.minLen, other.minLen)
		}
	default: // the empty-width assertions
	}
	return s
}
