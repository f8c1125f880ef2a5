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
	inField         = scan.SetOf(digits + letters + "!#$%()*+-./:=>?@[\\]^_{}~")
)

// findScrambled takes a pair's value if it is a jumble of letters, digits and symbols.
func findScrambled(in *site.Input, pair *site.Pair) bool {
	if !pair.Key.Has(hint.Secret) && (!pair.Key.Has(hint.Credential) || pair.Key.Cues.Has(vagueKey) && !pair.Key.Cues.Has(tokenKey)) {
		return false
	}
	start, end, limit := pair.Start, pair.End, horizon(in, pair.Start)
	switch {
	case !pair.Closed:
		end = scrambledEnd(in, start, limit)
	case pair.Mark == ':' || pair.Mark == '=':
		end = pastQuote(in, start, end, limit)
	}
	if !isPassword(in.S[start:end]) {
		// What passed for syntax or for a word may be chance.
		if end = symbolic.Skip(in.S[:limit], start); pair.Closed || !isJumble(in, start, end) {
			return false
		}
	}
	if end != pair.End || !pair.Closed {
		end = pastHorizon(in, start, end, limit)
	}
	in.Add(keyRule, start, end)
	return true
}

// pastQuote returns where a value ends that is quoted from start to end: the quotes may be a generated password's own.
func pastQuote(in *site.Input, start, end, limit int) int {
	more := in.S[end:max(end, scrambledEnd(in, start, limit))]
	if len(more) > 1 && odds(more) > 0 && !scan.OneOf(more[1], ",;&)]}>") {
		return end + len(more)
	}
	// A mark that may follow a string proves little between two jumbles, unless another string or a parameter comes next.
	more = in.S[end:symbolic.Skip(in.S[:max(end, limit)], end)]
	next := strings.TrimLeft(more, ",;&)]}>"+quotes)
	name := dotted.Skip(next, 0)
	if odds(in.S[start:end]) <= 0 || odds(next) <= 0 || strings.Contains(next[:name], "=") || strings.HasPrefix(next[name:], ":") ||
		strings.Trim(next[name:], ",;)]}>"+quotes) == "" || strings.HasPrefix(more[1:], ","+more[:1]) || strings.HasPrefix(next, "</") {
		return end
	}
	return end + len(more)
}

// isJumble is a lower bar than isPassword, for all that stands between the = of a secret's key and the next space.
func isJumble(in *site.Input, start, end int) bool {
	const shortest, longest = 10, 32
	value := in.S[start:end]
	if len(value) < shortest || len(value) > longest || in.Byte(start-1) != '=' || !whiteSpace.Has(in.Byte(end)) || odds(value) <= 0 ||
		reference.HasAll(strings.TrimRight(value, ",;)]}>"+quotes)) {
		return false
	}
	for pos := scrambledBreaks.Next(value, 0); pos < len(value); pos = scrambledBreaks.Next(value, pos+1) {
		if name := snake.Skip(value, pos+1); name > pos+1 && in.Byte(start+name) == '=' || pos >= shortestScrambled && opaque.HasAll(value[:pos]) {
			return false // something follows the value
		}
	}
	return !isExpression(value) && !isStandIn(in, start, end) && !isCode(in, start, end)
}

// isPassword reports whether all of value is a generated password with symbols in it.
func isPassword(value string) bool {
	const longestPlain = 32
	if !isScrambled(value) {
		return false
	}
	// What starts with a long run without symbols is a token, and the first symbol ends it.
	plain := opaque.Skip(value[:min(len(value), longestPlain)], 0)
	return plain < min(len(value), longestPlain) && len(value) <= window && symbolic.HasAll(value) && !isMasked(value) && !strings.Contains(value, "://")
}

// scrambledEnd returns where a generated password at start would end: at the
// first space, or where syntax plainly goes on. It returns start for ordinary text.
func scrambledEnd(in *site.Input, start, limit int) int {
	s := in.S[:limit]
	end := scrambledBreaks.Next(s, start)
	if run := s[start:symbolic.Skip(s[:min(len(s), start+weighed)], start)]; len(run) < shortestScrambled ||
		odds(s[start:end]) <= 0 && odds(run) <= hopeless/2 {
		return start
	}
	for end < len(s) && symbolic.Has(s[end]) && !startsSyntax(in, start, end) {
		end = scrambledBreaks.Next(s, end+1)
	}
	// Several marks at the end are the text's own only if they can close something.
	stop := max(start, end-1)
	if before := s[max(0, start-window):start]; enclosers.HasAny(before[strings.LastIndexByte(before, '\n')+1:]) {
		stop = start
	}
	for end > stop && scan.OneOf(s[end-1], ",;.:&|\\"+quotes) {
		end--
	}
	if openers.Next(s[:end], start) == end {
		for end > stop && scan.OneOf(s[end-1], ")]}>"+quotes) {
			end--
		}
	}
	return end
}

var (
	openers   = scan.SetOf("([{<")
	enclosers = scan.SetOf("([{<" + quotes)
)

// startsSyntax reports whether the quote or the separator at pos ends the value at start.
func startsSyntax(in *site.Input, start, pos int) bool {
	const ordinary, glance = -9, 10
	rest := in.S[pos+1 : min(len(in.S), pos+window)]
	field := rest[:inField.Skip(rest[:min(len(rest), weighed)], 0)]
	switch c := in.S[pos]; {
	case c == '<':
		name := lowerName.Skip(rest, min(1, len(rest)))
		return strings.HasPrefix(rest, "br") || strings.HasPrefix(rest, "/") && (name > len("/abc") || strings.HasPrefix(rest[name:], ">") || odds(rest) < 0)
	case scan.OneOf(c, quotes):
		opened := strings.IndexByte(in.S[max(0, start-window):start], c) >= 0
		return opened && (rest == "" || scan.OneOf(rest[0], ",;)") || !scan.IsAlnum(rest[0]) && odds(rest[:min(len(rest), glance)]) < -ordinary) ||
			odds(field) <= ordinary
	}
	return field != "" && (StartsParameter(rest) || odds(field) <= ordinary)
}
