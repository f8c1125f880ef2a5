package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	urlRule     = site.NewRule(Entity, "url-password", 0.95, 1)
	resetRule   = site.NewRule(Entity, "reset-link", 0.85, 1)
	webhookRule = site.NewRule(Entity, "webhook-url", 0.9, 1)

	// webhook ends where the secret part of a webhook's URL starts.
	webhook = hint.NewTextCue("hooks.slack.com/services", "hooks.slack.com/workflows", "hooks.slack.com/triggers",
		"discord.com/api/webhooks", "discordapp.com/api/webhooks", "webhook.office.com/webhookb2", "outlook.office.com/webhook",
		"infura.io/v3", "alchemy.com/v2", "hooks.zapier.com/hooks/catch", "feishu.cn/open-apis/bot/v2/hook", "larksuite.com/open-apis/bot/v2/hook")
	resetLink = hint.NewTextCue("reset password", "password reset", "magic link", "verify email", "confirm email")
	oracleDSN = hint.NewTextCue("jdbc:oracle:thin", "sqlplus")

	userBreaks     = scan.SetOf(blanks + quotes + ":/?#[<>")
	passwordBreaks = scan.SetOf(blanks + "\"`")
	hostName       = scan.SetOf(digits + letters + "-._")
	webhookPath    = scan.SetOf(digits + letters + "-_/@+")
	dsnText        = scan.SetOf(digits + letters + "-_.!#$%^&*+~?@:")
)

// AtMark looks for a password in a URL or a data source name, at an @, : or =.
func AtMark(in *site.Input, pos int) {
	switch rest := in.S[pos:]; {
	case len(rest) < len("@tcp("):
	case rest[:3] == "://" && scan.IsAlnum(in.Byte(pos-1)):
		findUserInfo(in, pos+len("://"))
	case rest[0] == '@':
		findDSN(in, pos)
	}
}

// findUserInfo reads user:password@host. People leave @, / and # in passwords
// unescaped, and the escaped ones have been decoded.
func findUserInfo(in *site.Input, start int) {
	const shortestToken = 20
	s := near(in, start)
	colon := userBreaks.Next(s, start)
	if at := strings.IndexByte(s[start:colon], '@'); at >= shortestToken && urlSafe.HasAll(s[start:start+at]) &&
		looksRandom(s[start:start+at]) {
		in.Add(urlRule, start, start+at)
		return
	}
	if in.Byte(colon) != ':' || colon == len(s) {
		return
	}
	port := decimal.Skip(s, colon+1)
	hasPort := port > colon+1 && port-colon <= len(":65535")
	if hasPort && (port == len(s) || s[port] == '/' || scan.IsSpace(s[port]) || s[port] == '?' && in.Byte(lowerName.Skip(s, port+1)) == '=') {
		return
	}
	if at := hostAfterScrambled(s, colon+1); at > 0 {
		in.Add(urlRule, colon+1, at)
		return
	}
	if hasPort && scan.OneOf(s[port], "?,;)'") {
		return
	}
	s = in.S[:min(len(in.S), colon+8*window)] // a cloud's access token may be the password
	end := 0
	for pos := colon + 1; pos < len(s) && !passwordBreaks.Has(s[pos]) && !strings.HasPrefix(s[pos:], "://"); pos++ {
		if s[pos] == '@' {
			end = pos
			if host := hostName.Skip(s, pos+1); host == len(s) || scan.OneOf(s[host], "/?:,'") && host > pos+1 {
				break
			}
		}
	}
	if end == 0 {
		return
	}
	if user := s[start:colon]; len(user) >= shortestToken && urlSafe.HasAll(user) && looksRandom(user) {
		in.Add(urlRule, start, colon)
	}
	if !isStandIn(in, colon+1, end) {
		in.Add(urlRule, colon+1, end)
	}
}

// hostAfterScrambled returns the @ that ends a generated password at start, or 0.
func hostAfterScrambled(s string, start int) (at int) {
	const longest, plainHost = 96, 6
	if odds(s[start:]) <= hopeless && odds(s[start:start+max(0, strings.IndexByte(s[start:], '@'))]) <= 0 {
		return 0
	}
	for pos := start; pos < min(len(s), start+longest) && symbolic.Has(s[pos]) && !strings.HasPrefix(s[pos:], "://"); pos++ {
		if s[pos] != '@' {
			continue
		}
		host := hostName.Skip(s, pos+1)
		if host == pos+1 || host < len(s) && symbolic.Has(s[host]) && !scan.OneOf(s[host], "/?:,;)>"+quotes) {
			continue
		}
		if at = pos; host-pos > plainHost && lowerName.HasAll(s[pos+1:host]) || odds(s[pos+1:]) < 0 && strings.IndexByte(s[host:min(len(s), host+weighed)], '@') < 0 {
			break
		}
	}
	if at == 0 || !isPassword(s[start:at]) {
		return 0
	}
	return at
}

// findDSN reads user:password@tcp(host) and user:password@host:port, which have no scheme.
func findDSN(in *site.Input, at int) {
	const longest = 96
	s := near(in, at)
	host := hostName.Skip(s, at+1)
	network := in.Byte(host) == '(' && (s[at+1:host] == "tcp" || s[at+1:host] == "unix")
	if !network && (host == at+1 || in.Byte(host) != ':' || !scan.IsDigit(in.Byte(host+1)) || strings.HasPrefix(s[at:], "@sha")) {
		return
	}
	if claimed(in, at-1) && !network {
		return
	}
	// A password may hold an @, but not the many of a list of logins.
	from, mostAts := max(0, at-longest), 2
	if network {
		mostAts = 6
	}
	for n, pos := 0, at; n < mostAts && pos > from; n++ {
		if pos = from + strings.LastIndexByte(s[from:pos], '@'); n == mostAts-1 && pos >= from {
			from = pos + 1
		}
	}
	run := skipBack(symbolic, s, at, at-from)
	if colon := run + strings.IndexByte(s[run:at], ':'); colon > run && scan.IsAlnum(s[colon-1]) && network && isScrambled(s[colon+1:at]) &&
		!startsUser(s[colon+1:at]) {
		in.Add(urlRule, colon+1, at)
		return
	}
	user := skipBack(dsnText, s, at, at-from)
	colon := strings.IndexByte(s[user:at], ':')
	if start := user + colon + 1; colon > 0 && in.Byte(user-1) != '/' && (network || looksChosen(s[start:at])) &&
		!isStandIn(in, start, at) {
		in.Add(urlRule, start, at)
	}
}

// startsUser is true of what follows the key in dsn:"app:password".
func startsUser(s string) bool {
	name := lowerName.Skip(s, 1)
	return scan.OneOf(s[0], quotes) && name > 1 && strings.HasPrefix(s[name:], ":")
}

// findOracle reads user/password@host.
func findOracle(in *site.Input, pos int) {
	const longest = 64
	s := near(in, pos)
	slash := snake.Skip(s, min(pos+1, len(s)))
	if !scan.OneOf(in.Byte(pos), " :") || in.Byte(slash) != '/' || slash == pos+1 || slash == len(s) {
		return
	}
	if at := slash + strings.LastIndexByte(s[slash:fieldBreaks.Next(s[:min(len(s), slash+longest)], slash)], '@'); at > slash && !isStandIn(in, slash+1, at) {
		in.Add(urlRule, slash+1, at)
	}
}

// findResetToken finds the token in /reset-password/..., which opens the account.
func findResetToken(in *site.Input, pos int) {
	const shortest = 20
	if in.Byte(pos) != '/' {
		return
	}
	if end := urlSafe.Skip(near(in, pos), pos+1); end-pos > shortest && looksRandom(in.S[pos+1:end]) {
		in.Add(resetRule, pos+1, urlSafe.Skip(in.S, end))
	}
}

func findWebhook(in *site.Input, pos int) {
	const shortest = 12
	if in.Byte(pos) != '/' || claimed(in, pos) {
		return
	}
	if path := in.S[pos+1 : webhookPath.Skip(near(in, pos), pos)]; len(path) >= shortest && looksRandom(path) {
		in.Add(webhookRule, pos+1, webhookPath.Skip(in.S, pos))
	}
}
