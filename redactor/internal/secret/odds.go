package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// This file weighs whether a password generator or a person wrote a text.

// pairOdds says, for two neighbouring bytes, by about how many bits they are
// likelier in a generated password than in code, settings or prose.
var pairOdds = func() (table [128][128]int8) {
	for a := range byte(128) {
		for b := range byte(128) {
			table[a][b] = oddsOfPair(a, b)
		}
	}
	return table
}()

const (
	// joiners stand between names in code.
	joiners = "_.-/:,=(["
	// idioms are the pairs that code and regular expressions are full of, and usualSymbols the other common ones.
	idioms       = ` () [] (" ") [" "] }) => || && (? [^ ]+ ]* \w \d \s `
	usualSymbols = ` {} (' ') [' '] {" "} {' '} ", ', ," ,' ": ': :" :' =" =' "" '' "; '; "> )) ]] }} {{ (( [[ ]) )] )} ]} }] ([ ({ [{ ){ ` +
		`). ]. ), ], }, ); ]; }; ): )( ]( )[ ][ (& (* ($ ${ $( $_ #{ %( {% %} {. :: :/ // :- -> ?. ?: !( !. !; !, .. ** __ ._ (_ -- == </ /> >< >> >; >, >( >) ={ =[ =$ :$ :{ :[ `
)

func oddsOfPair(a, b byte) int8 {
	switch {
	case !scan.IsAlnum(a) || !scan.IsAlnum(b):
		return oddsWithSymbol(a, b)
	case scan.IsLetter(a) && scan.IsLetter(b):
		switch {
		case isLower(a) && isUpper(b), !follows(a, b):
			return 3
		case isUpper(a):
			return -1
		}
		return -2
	case scan.IsDigit(a) && scan.IsDigit(b):
		return -2
	}
	return 3
}

func oddsWithSymbol(a, b byte) int8 {
	switch {
	case lists(idioms, a, b):
		return -5
	case scan.IsAlnum(a):
		return pick(scan.OneOf(b, joiners+")];"+quotes), -1, pick(scan.OneOf(b, "{}<>!?"), 1, 4))
	case scan.IsAlnum(b):
		return pick(scan.OneOf(a, joiners+"{<$"+quotes), pick(isLower(b), -1, 1), pick(scan.OneOf(a, "&*;%\\"), 2, 4))
	}
	return pick(lists(usualSymbols, a, b), -2, 4)
}

func lists(pairs string, a, b byte) bool {
	return strings.Contains(pairs, string([]byte{' ', a, b, ' '}))
}

func pick(condition bool, yes, no int8) int8 {
	if condition {
		return yes
	}
	return no
}

const (
	// weighed is how many bytes are enough to tell.
	weighed           = 40
	shortestScrambled = 8
	// hopeless is the odds at which a generator no longer comes into question.
	hopeless = -14
)

// odds sums pairOdds over the start of s, up to any space.
func odds(s string) (bits int) {
	for i := 1; i < min(len(s), weighed) && bits > hopeless && symbolic.Has(s[i]); i++ {
		bits += int(pairOdds[s[i-1]&127][s[i]&127])
	}
	return bits
}

var (
	// symbolic has the control characters too, which is what decoding makes of a password's %17 or \b.
	symbolic = scan.SetOf(digits + letters + quotes + "!#$%&()*+,-./:;<=>?@[\\]^_{|}~" +
		"\x01\x02\x03\x04\x05\x06\a\b\v\f\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f\x7f")
	brackets = scan.SetOf("()[]{}<>")
	capital  = scan.SetOf(capitals)
)

// isScrambled is true of what a password generator makes of letters, digits and
// symbols, whose brackets, dots and quotes would otherwise pass for code.
func isScrambled(s string) bool {
	const enough, unlikely = 5, 7
	if len(s) < shortestScrambled {
		return false
	}
	bits := odds(s)
	if bits < enough {
		return false
	}
	s = s[:min(len(s), weighed)]
	if name := member.Skip(s, 0); reference.HasAll(s) || !symbolic.HasAll(s) || name > len("f.g") && strings.HasPrefix(s[name:], `("`) {
		return false
	}
	if !upper.HasAny(s) && base62.HasAny(s) { // names in lower case
		bits -= unlikely
	}
	if isExpression(s) {
		bits -= unlikely
	}
	return bits >= enough
}

// isExpression reports whether s has the outline of a call, an index, a template, a literal's start or a member.
func isExpression(s string) bool {
	s = strings.TrimLeft(s, "&*")
	first := brackets.Next(s, 0)
	if first == len(s) {
		return member.HasAll(s) && strings.Contains(s, ".")
	}
	return scan.OneOf(s[first], "([{<") && (scan.OneOf(s[len(s)-1], ")]}>") || first == len(s)-1 && member.HasAll(s[:first]))
}

// reference is what tokens, paths and the names of resources are written in.
var reference = scan.SetOf(digits + letters + "_-./:")
