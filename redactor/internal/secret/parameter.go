package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// This file tells the next parameter from the rest of a generated password.

var (
	parameterName  = scan.SetOf(digits + letters + "_-.[]%")
	lowerName      = scan.SetOf(minuscule + digits + "_-.[]%")
	parameterValue = scan.SetOf(digits + letters + "_-=.+/~%&;,|:@")
)

// StartsParameter reports whether s starts with name=value that a person named, and is not the rest of a generated password.
func StartsParameter(s string) bool {
	const shortestWord, longestName, plainName = 4, 64, -5
	s = s[:min(len(s), longestName+weighed)]
	name := s[:parameterName.Skip(s, 0)]
	if after := s[len(name):]; strings.HasSuffix(name, "ser") && len(after) >= len(" id=") && strings.EqualFold(after[:len(" id=")], " id=") {
		return true // ADO.NET's "User Id"
	}
	if name == "" || len(name) == len(s) || s[len(name)] != '=' && (s[len(name)] != ':' || len(name) < shortestWord) {
		return false
	}
	bits := odds(name)
	if bits <= plainName {
		return true
	}
	s = s[:min(len(s), len(name)+weighed/2)]
	rest := parameterValue.Skip(s, len(name))
	if rest < len(s) && symbolic.Has(s[rest]) && (!scan.OneOf(s[rest], quotes+")") || odds(s[rest:]) > 0) {
		return false
	}
	if value := s[len(name)+1 : scrambledBreaks.Next(s, len(name))]; len(name) < shortestWord {
		return isLower(name[0]) && lowerName.HasAll(name) && value != "" && (odds(value) <= 0 || len(name) > 2 && bits < 0)
	}
	return bits < 0 || lowerName.HasAll(name) || constant.HasAll(name) && !hasDigit(name)
}

// CutsPassword reports whether s[start:end], which looks like a query's parameter
// with its = at mark, starts or ends within a generated password.
func CutsPassword(s string, start, mark, end int) bool {
	const around, shortRun = 12, 4
	if isEncoded(s[mark+1 : min(end, mark+window)]) {
		return false
	}
	if rest := s[end:]; len(rest) > 1 && symbolic.Has(rest[0]) && !strings.HasPrefix(rest, "</") {
		return !StartsParameter(rest[1:]) && odds(rest[:scrambledBreaks.Next(rest[:min(len(rest), weighed)], 1)]) > -shortRun
	}
	return start > 0 && scan.OneOf(s[start-1], "?&") && !StartsParameter(s[start:]) && odds(s[skipBack(symbolic, s, start, around):]) > 0
}

// isEncoded reports whether a URL encoder wrote value, or its start.
func isEncoded(value string) bool {
	for i := range len(value) {
		if c := value[i]; c == '%' && !hex.HasAll(value[i+1:min(len(value), i+len("%00"))]) || scan.OneOf(c, "#^|`]") {
			return false
		}
	}
	return true
}
