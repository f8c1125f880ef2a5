package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// A password generator uses the symbols that otherwise end a value or mark it as
// code, so what it made is judged as one run, before any of them is believed.

var (
	scrambledBreaks = scan.NewSet(blanks+quotes+"&;,|<", true)
	parameterName   = alphabet(digits + letters + "_-.[]%")
	lowerName       = alphabet(minuscule + digits + "_-.[]%")
	parameterValue  = alphabet(digits + letters + "_-=.+/~%&;,|:")
)

// findScrambled takes a value that is a jumble of letters, digits and symbols.
func findScrambled(in *site.Input, pair *site.Pair) bool {
	const shortest, longestPlain = 10, 24
	if !pair.Key.Has(hint.Secret) && (!pair.Key.Has(hint.Credential) || pair.Key.Cues.Has(vagueKey) && !pair.Key.Cues.Has(tokenKey)) {
		return false
	}
	start, end := pair.Start, pair.End
	if !pair.Closed {
		end = scrambledEnd(in, pair)
	}
	value := in.S[start:end]
	if len(value) < shortest || len(value) >= window {
		return false
	}
	// What starts with a long run without symbols is a token, and the first symbol ends it.
	if plain := skip(opaque, value, 0); plain == len(value) || plain >= longestPlain || strings.ContainsAny(value, blanks) ||
		!isJumble(value) || isMasked(value) || strings.Contains(value, "://") {
		return false
	}
	in.Add(keyRule, start, end)
	return true
}

// isJumble is isScrambled for a value that may lack a digit or hold a quote.
func isJumble(s string) bool {
	if !strings.ContainsAny(s, capitals) || !strings.ContainsAny(s, minuscule) {
		return false
	}
	name := skip(member, s, 0)
	if last := s[len(s)-1]; name > 0 && name < len(s) && (s[name] == '(' && last == ')' || s[name] == '[' && last == ']' ||
		oneOf(s[name], "({") && strings.Contains(s[:name], ".")) {
		return false // a call, an index or a literal
	}
	odd, pairs := oddPairs(s)
	for i := range len(s) {
		if oneOf(s[i], "!#%&*+=?@^|~") { // a name in code has few of these
			odd, pairs = odd+2, pairs+2
		}
	}
	return odd >= 6 && 5*odd >= 2*pairs || odd >= 8 && 3*odd >= pairs && hasDigit(s)
}

// scrambledEnd returns the first space after a pair's value, or where syntax plainly goes on.
func scrambledEnd(in *site.Input, pair *site.Pair) int {
	s, before := near(in, pair.Start), in.S[max(0, pair.Start-window):pair.Start]
	inQuery := oneOf(in.Byte(pair.KeyStart-1), "?&")
	end := scrambledBreaks.Next(s, pair.Start)
	for ; end < len(s); end = scrambledBreaks.Next(s, end+1) {
		c, goesOn := s[end], false
		switch {
		case oneOf(c, quotes):
			goesOn = strings.IndexByte(before, c) < 0
		case c == '<':
			goesOn = !endsValue(in, pair.Start, end)
		case oneOf(c, "&;,|"):
			goesOn = (c != '&' || !inQuery) && !StartsParameter(s[end+1:])
		}
		if !goesOn {
			break
		}
	}
	value := strings.TrimRight(s[pair.Start:end], ",;.:&|\\"+quotes)
	if !strings.ContainsAny(value, "([{<") {
		value = strings.TrimRight(value, ")]}>"+quotes)
	}
	return pair.Start + len(value)
}

// StartsParameter reports whether s starts with name=value that a person named, and is not the rest of a generated password.
func StartsParameter(s string) bool {
	const shortestWord = 4
	s = s[:min(len(s), window)]
	name := s[:skip(parameterName, s, 0)]
	if strings.HasSuffix(name, "ser") && strings.HasPrefix(strings.ToLower(s[len(name):]), " id=") { // ADO.NET's "User Id"
		return true
	}
	if name == "" || len(name) == len(s) || s[len(name)] != '=' && (s[len(name)] != ':' || len(name) < shortestWord) {
		return false
	}
	odd, pairs := oddPairs(name)
	isNamed := only(lowerName, name) || only(constant, name) || 3*odd <= pairs
	rest := skip(parameterValue, s, len(name))
	return isNamed && (len(name) >= shortestWord || rest == len(s) || oneOf(s[rest], blanks+quotes))
}
