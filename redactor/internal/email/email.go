// Package email finds email addresses, in any script.
package email

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	entity = site.NewEntity("EMAIL_ADDRESS", "An email address, also with accented, non-Latin or punycode parts", site.Caseless)
	// An address is one run, but a wholly Chinese one counts as several.
	rule = site.NewRule(entity, "email", 0.95, 4)
)

// AtMark finds the address around the @ at pos.
func AtMark(in *site.Input, pos int) {
	end := domainEnd(in, pos+1)
	if end == 0 {
		findAroundMark(in, pos)
		findCutOff(in, pos)
	} else if start := localStart(in, pos, end); start < pos && !isLogin(in, start, pos, end) && !isMessageID(in, start) {
		in.Add(rule, start, end)
	}
}

// messageKey holds the id of a mail or of a calendar's event, which has the form of an address.
var messageKey = hint.NewCue().InKeys("message id", "cal uid", "ical uid")

func isMessageID(in *site.Input, start int) bool {
	if !in.AnyCues.Has(messageKey) {
		return false
	}
	pairs := in.PairsFrom(start - len("<"))
	return len(pairs) > 0 && pairs[0].Start <= start && pairs[0].Key.Cues.Has(messageKey) && !pairs[0].Key.Has(hint.Personal|hint.Name)
}

// tags follow a package's name where a domain would: chart.js@latest.
var tags = strings.Fields("latest next beta alpha canary stable main master head dev nightly")

// findCutOff finds an address whose domain was cut short, as SDKs cut long values and people mistype: ann@gmail,com.
func findCutOff(in *site.Input, at int) {
	end := labelEnd(in.S, at+1)
	rest := in.S[end:]
	marked := strings.HasPrefix(rest, "...") || strings.HasPrefix(rest, "…") || providers.Spells(in, at+1, end) && !strings.HasPrefix(rest, "(")
	if !marked && len(rest) > len(".c") || !scan.IsLetter(in.Byte(at+1)) || isAmong(tags, in.S[at+1:end]) {
		return
	}
	start := localStart(in, at, end)
	local := in.S[start:at]
	// Without a sign, it may be user@host, an object's hash or a decorator.
	likeName := strings.Count(local, ".") == 1 && local == strings.ToLower(local) && in.Byte(start-1) != '/' &&
		(rest == "" || rest[0] == '.') && !strings.ContainsAny(in.S[at:end], "0123456789")
	if start < at && (marked || likeName || start == 0 && in.Key.Has(hint.Personal|hint.Roster)) && !isLogin(in, start, at, end) {
		in.Add(rule, start, end)
	}
}

// localStart returns the start of the part before the @. The standard also allows
// / = ? and &, but in telemetry those end a path or a key.
func localStart(in *site.Input, at, end int) int {
	r, _ := utf8.DecodeLastRuneInString(in.S[:at])
	switch {
	case scan.IsWide(r):
		return wideLocalStart(in.S, at)
	case r == '"':
		return quotedLocalStart(in.S, at)
	}
	start := len(strings.TrimSuffix(in.S[:at], "#EXT#")) // a guest in Microsoft Entra
	for {
		for start > 0 && scan.IsAlnum(in.S[start-1]) {
			start--
		}
		r, size := utf8.DecodeLastRuneInString(in.S[:start])
		if !scan.IsWordRune(r) && !strings.ContainsRune("._-+%'’", r) || r == '.' && in.Byte(start-2) == '.' && in.Byte(start-3) == '.' {
			break
		}
		start -= size
	}
	if quote := strings.IndexByte(in.S[start:at], '\'') + 1; quote > 0 && in.Byte(end) == '\'' {
		start += quote // b'ann@example.com'
	}
	return at - len(strings.TrimLeft(in.S[start:at], ".-+%'’"))
}

// wideLocalStart reads a name in a script without spaces, back to a word such as "to" or "is".
func wideLocalStart(s string, at int) int {
	const maxCharacters, leadIns = 8, "到给給是为為至箱件址系繫和或はにへをが"
	start := at
	for range maxCharacters {
		r, size := utf8.DecodeLastRuneInString(s[:start])
		if !scan.IsWide(r) || start < at && strings.ContainsRune(leadIns, r) {
			break
		}
		start -= size
	}
	return start
}

// quotedLocalStart reads "ann..lee"@example.com.
func quotedLocalStart(s string, at int) int {
	const maxLocal = 64
	from := max(0, at-maxLocal)
	if open := strings.LastIndexAny(s[from:at-1], "\" \n@,:="); open >= 0 && s[from+open] == '"' {
		return from + open
	}
	return at
}

// isLogin reports whether S[start:end] names an account on a machine, or an SSH algorithm.
func isLogin(in *site.Input, start, at, end int) bool {
	local, domain := in.S[start:at], in.S[at+1:end]
	if local == "git" || isNode(local, domain) || strings.HasSuffix(in.S[:start], "ssh ") || strings.HasSuffix(in.S[:start], ".pem ") ||
		in.Byte(end) == ':' && (in.Byte(end+1) == '/' || in.Byte(end+1) == '~') ||
		(domain == "openssh.com" || domain == "libssh.org") && strings.Contains(local, "-") {
		return true
	}
	if n := len(in.Matches); n > 0 && in.Matches[n-1].End == at && in.Matches[n-1].Rule.Name == "url-password" {
		return true
	}
	const maxUserInfo = 256
	before := in.S[max(0, start-maxUserInfo):start]
	if !strings.Contains(before, "/") {
		return false
	}
	stop := len(before)
	for stop > 0 && !userInfoStarts.Has(before[stop-1]) {
		stop--
	}
	if !strings.HasSuffix(before[:stop], "://") {
		return false
	}
	// In smtp://ann@example.com:password@host the user name is an address.
	after := in.S[end:min(len(in.S), end+maxUserInfo)]
	next := strings.IndexAny(after, "@/ \n")
	return next < 0 || after[next] != '@'
}

var (
	clusterDomains  = strings.Fields(".cluster.local .ec2.internal .compute.internal .svc")
	privateDomains  = strings.Fields(".internal .local .localdomain")
	serviceAccounts = strings.Fields("root ubuntu ec2-user celery rabbit postgres")
)

// isNode is true of celery@worker-1.internal, and of anything at a cluster's node. People have addresses in private domains too.
func isNode(local, domain string) bool {
	ends := func(ending string) bool { return strings.HasSuffix(domain, ending) }
	return slices.ContainsFunc(clusterDomains, ends) ||
		slices.ContainsFunc(privateDomains, ends) && slices.Contains(serviceAccounts, local)
}

var userInfoStarts = scan.SetOf("/?=,\"'<>| \t\n")
