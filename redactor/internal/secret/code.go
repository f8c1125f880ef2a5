package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file knows the expressions and variables that stand where a secret would.

// isCode reports whether an unquoted value is an expression: a call, an index, a member or a literal's bracket.
func isCode(in *site.Input, start, end int) bool {
	value := in.S[start:min(end, start+window)]
	if scan.OneOf(value[0], "{[(<") && len(value) <= 2 || strings.HasPrefix(value, "[]") {
		return true
	}
	if isScrambled(value) || odds(value) > 0 && !scan.OneOf(value[len(value)-1], "()[]{}<>!"+quotes) && brackets.Next(value, 0) < len(value) &&
		!strings.Contains(value, ".") {
		return false
	}
	name := value[sigils.Skip(value, 0):]
	path := member.Skip(name, 0)
	head, rest := name[:path], name[path:]
	called := strings.Contains(head, ".") && rest != "" && scan.OneOf(rest[0], "({")
	if path == 0 || scan.IsDigit(name[0]) || !called && looksRandom(head) {
		return false
	}
	if rest != "" {
		opens := scan.OneOf(rest[0], "([{<") || strings.HasPrefix(rest, "->") || strings.HasPrefix(rest, "::") ||
			strings.HasPrefix(rest, "?.") || strings.HasPrefix(rest, "!(")
		if strings.Contains(head, ".") && scan.OneOf(rest[0], ")}") && !hasDigit(head) {
			return true // the last in a call or a literal, and the code goes on
		}
		if closer := strings.LastIndexAny(rest, ")]}"); closer > 0 && closer+1 < len(rest) && scan.IsAlnum(rest[closer+1]) {
			return false // abc(def)1
		}
		if len(rest) == len("[2024]") && decimal.HasAll(rest[1:5]) && rest[1:3] >= "19" && rest[1:3] <= "20" && plainWord.HasAll(head) && !nameJoints.HasAny(head) {
			return false // a year is no index
		}
		return opens && (!hasDigit(head) || len(rest) == 1 || strings.Contains(head, ".") || scan.OneOf(rest[len(rest)-1], ")]}>")) ||
			rest == "!" && strings.Contains(head, ".") && !hasDigit(head)
	}
	named := endsInSecretNoun(in.Lower[start : start+len(value)])
	if strings.Contains(head, ".") {
		assigned := in.Byte(start-1) == ' ' && in.Byte(start-2) == '='
		first := start + len(value) - len(name)
		return named || scan.OneOf(in.Byte(end), ",;)") || assigned && !scan.IsDigit(head[len(head)-1]) || first > start ||
			receivers.Spells(in, first, first+strings.IndexByte(head, '.'))
	}
	tag := value[0] == '!' && in.Byte(end) == ' ' && in.Byte(start-2) == ':' // YAML's
	return name != value && !hasDigit(head) && (named || tag || scan.OneOf(value[0], "&*:([{<"))
}

// isGoExpression reports whether the bare value at start follows Go's :=. A Makefile names its variables in capitals.
func isGoExpression(in *site.Input, start int) bool {
	return strings.HasSuffix(in.S[:start], " := ") && !in.IsUpper(max(0, start-len("x := ")))
}

var (
	member = scan.SetOf(digits + letters + "_.")
	// receivers start the expressions that secrets are read from.
	receivers = site.NewWords("self this os process env config cfg conf settings options opts args req request params props var local data")
)

// generatedName is the odds from which letters alone are no one's name for a variable.
const generatedName = 10

// isVariable reports whether a bare word is named like a variable: pw, dbPassword, user_input.
func isVariable(in *site.Input, start, end int) bool {
	value := in.S[start:end]
	if end-start > window || !snake.HasAll(value) || looksRandom(value) || odds(value) >= generatedName {
		return false
	}
	name := strings.TrimRight(value, "12")
	if endsInSecretNoun(in.Lower[start:start+len(name)]) && len(value)-len(name) <= 1 {
		return true
	}
	return !hasDigit(value) && (len(value) <= 3 || strings.Contains(value, "_") || capital.HasAny(value[1:]))
}
