package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	authorizationRule = site.NewRule(Entity, "authorization-header", 0.9, site.RestOfLine)
	cookieRule        = site.NewRule(Entity, "cookie-header", 0.85, site.RestOfLine)

	schemes = site.NewWords(`bearer basic token apikey api-key key negotiate ntlm bot ssws dpop jwt splunk sharedkey oauth digest hawk
		signature aws aws4-hmac-sha256 client-id genie-key api-token`)
	// proofs are the parameters of a header such as Digest that prove who sent it.
	proofs = site.NewWords("response signature oauth_signature oauth_token mac sig token key")

	spaces      = scan.SetOf(" \t")
	fieldBreaks = scan.SetOf(blanks + quotes)
)

// findAuthorization finds the credentials after the scheme, which stays.
func findAuthorization(in *site.Input, pair *site.Pair) {
	s := in.S
	if pair.Closed {
		s = s[:pair.End]
	}
	start := pair.Start
	judged := s[:min(len(s), horizon(in, start))]
	schemeEnd := urlSafe.Skip(judged, start)
	known := schemes.Spells(in, start, schemeEnd)
	if next := spaces.Skip(judged, schemeEnd); next > schemeEnd && (known || !looksChosen(s[start:schemeEnd])) {
		start = next
	}
	if name := snake.Skip(judged, start); start > pair.Start && in.Byte(name) == '=' && !scan.OneOf(in.Byte(name+1), "=,;"+blanks) &&
		!looksRandom(s[start:name]) && name+2 < len(s) {
		findProofs(in, s, start)
		return
	}
	end := bareEnd(in, start, len(judged))
	if end == start || isStandIn(in, start, end) || isCode(in, start, end) && !pair.Closed || scan.OneOf(s[start], "<[{(") {
		return
	}
	// Without a digit, "Bearer tokens expire" and "Authorization: approved" are prose.
	value := s[start:end]
	alone := known && start > pair.Start && (end == len(s) || s[end] != ' ') && !describes(in, start, end) && len(value) >= 4
	if alone && !sentenceWords.Spells(in, start, end) || looksChosen(value) && (known || start == pair.Start || looksRandom(value)) {
		in.Add(authorizationRule, start, bareEnd(in, start, len(s)))
	}
}

var (
	parameterGaps   = scan.SetOf(", ")
	parameterBreaks = scan.SetOf(blanks + quotes + ",")
)

// findProofs reads name=value parameters.
func findProofs(in *site.Input, s string, pos int) {
	const mostParameters = 12
	for range mostParameters {
		s := s[:min(len(s), pos+2*window)]
		name := snake.Skip(s, pos)
		if name+1 >= len(s) || s[name] != '=' {
			return
		}
		start := name + 1
		end := parameterBreaks.Next(s, start)
		next := end
		if s[start] == '"' {
			start++
			end = start + max(0, strings.IndexByte(s[start:], '"'))
			next = min(len(s), end+1)
		}
		if proofs.Spells(in, pos, name) && !isStandIn(in, start, end) {
			in.Add(authorizationRule, start, end)
		}
		pos = parameterGaps.Skip(s, next)
	}
}

var (
	cookieAttributes = site.NewWords("path domain expires max-age samesite priority version comment")
	cookieName       = scan.SetOf(digits + letters + "_-.$%[]")
	cookieBreaks     = scan.NewSet(blanks+quotes+";<", true)
	attributeBreaks  = scan.SetOf(";\r\n" + quotes)
)

// findCookies finds the cookies' values. Names, attributes and short settings such as theme=dark stay.
func findCookies(in *site.Input, pair *site.Pair) {
	const shortest = 6
	s := in.S
	if pair.Closed {
		s = s[:pair.End]
	}
	for pos := pair.Start; ; {
		judged := s[:min(len(s), pos+window)]
		name := cookieName.Skip(judged, pos)
		end := name
		switch hasValue := name+1 < len(s) && s[name] == '=' && s[name+1] != '='; {
		case hasSuffix(in.Lower[pos:name], "cookie") && pos > pair.Start && !pair.Closed:
			if hasValue && !strings.ContainsAny(s[pos:name], "_-.") {
				return // a pair of its own
			}
			fallthrough
		case hasValue && !cookieAttributes.Spells(in, pos, name):
			start := min(name+1, len(s))
			quoted := start+1 < len(s) && s[start] == '"' && !cookieBreaks.Has(s[start+1])
			if quoted {
				start++
			}
			end = cookieBreaks.Next(s, start)
			if value := strings.TrimRight(s[start:end], ",.)]}"); len(value) >= shortest && !isStandIn(in, start, start+len(value)) &&
				!isTemplate(s[start:min(end, start+window)]) {
				in.Add(cookieRule, start, start+len(value))
			}
			if quoted && end < len(s) {
				end++
			}
		case hasValue:
			end = attributeBreaks.Next(judged, name)
		case pos == pair.Start:
			findCredential(in, pair)
			return
		}
		if end >= len(s) || s[end] != ';' {
			return
		}
		pos = spaces.Skip(s, end+1)
	}
}
