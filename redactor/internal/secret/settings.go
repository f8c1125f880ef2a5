package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	manifestRule = site.NewRule(Entity, "kubernetes-secret", 0.85, site.RestOfLine)
	hashRule     = site.NewRule(Entity, "password-hash", 0.9, 1)

	cryptScheme = hint.NewTextCue("2a", "2b", "2y", "argon2id", "argon2i")
	manifest    = hint.NewTextCue("kind: Secret")

	cryptText  = scan.SetOf(digits + letters + "$./+=,")
	lineBreaks = scan.SetOf("\r\n")
)

// findInManifest finds the values in a Kubernetes Secret's data, which kubectl prints before the kind and people write after it.
func findInManifest(in *site.Input, mention *hint.Mention) {
	const farthest = 2048
	if in.S[mention.Start:mention.End] != "kind: Secret" {
		return
	}
	from, to := max(0, mention.Start-farthest), min(len(in.S), mention.End+farthest)
	if previous, ok := in.CueBefore(manifest, mention.Start, farthest); ok {
		from = previous
	}
	before := in.S[from:mention.Start]
	for _, end := range []string{"\n---", "kind: "} {
		before = before[strings.LastIndex(before, end)+1:]
	}
	after := in.S[mention.End:to]
	after, _, _ = strings.Cut(after, "kind: ")
	after, _, _ = strings.Cut(after, "\n---")
	from = mention.Start - len(before)
	document := in.S[from : mention.End+len(after)]
	for _, section := range []string{"data:", "stringData:"} {
		// A section starts its line, or the text.
		if at := strings.Index(document, "\n"+section) + 1; at > 0 || strings.HasPrefix(document, section) {
			findEntries(in, from+at+len(section))
		}
	}
}

// findEntries takes the values of the indented lines after pos.
func findEntries(in *site.Input, pos int) {
	for {
		line := lineBreaks.Skip(in.S, pos)
		name := spaces.Skip(in.S, line)
		if line == pos || name == line {
			return
		}
		pos = lineBreaks.Next(in.S, name)
		start := name
		if colon := strings.Index(in.S[name:pos], ":"); colon >= 0 {
			start = spaces.Skip(in.S, name+colon+1)
		}
		end := pos
		if from, to, ok := quoted(in, start); ok {
			start, end = from, to
		}
		if end-start > len("|-") && !isStandIn(in, start, end) {
			in.Add(manifestRule, start, end)
		}
	}
}

// findPasswordHash finds a hash in crypt's format, such as $2b$12$..., from which the password can be guessed.
func findPasswordHash(in *site.Input, scheme *hint.Mention) {
	const shortest = 50
	if start := scheme.Start - 1; in.Byte(start) == '$' && in.Byte(scheme.End) == '$' && !claimed(in, start) {
		if hash := strings.TrimRight(in.S[start:cryptText.Skip(near(in, start), start)], ","); len(hash) >= shortest {
			in.Add(hashRule, start, start+len(hash))
		}
	}
}

// shortSchemes name crypt's methods in too few characters to be cues.
var shortSchemes = site.NewWords("1 5 6 7 y gy apr1")

// findCryptHash finds $6$salt$digest from the start of its salt or its digest.
func findCryptHash(in *site.Input, pos int) {
	const longestSettings, shortestDigest = 64, 22
	start := skipBack(cryptText, in.S, pos, longestSettings)
	start += strings.IndexByte(in.S[start:pos], '$')
	hash := strings.TrimRight(in.S[start:cryptText.Skip(near(in, pos), pos)], ",")
	scheme, rest, _ := strings.Cut(hash[1:], "$")
	if digest := rest[strings.LastIndexByte(rest, '$')+1:]; shortSchemes.Spells(in, start+1, start+1+len(scheme)) && len(digest) >= shortestDigest && digest != rest && looksRandom(digest) {
		in.Add(hashRule, start, start+len(hash))
	}
}

// findAuthCommand finds the password of Redis's AUTH, as the whole text or in MONITOR's quotes, and that of SMTP's AUTH PLAIN.
func findAuthCommand(in *site.Input, mention *hint.Mention) {
	var start, end int
	switch s := near(in, mention.End); {
	case strings.HasPrefix(s[mention.Start:], "AUTH PLAIN "):
		start = mention.End + len(" PLAIN ")
		end = base64.Skip(s, start)
	case strings.HasPrefix(s[mention.Start:], `AUTH" "`):
		end = lineBreaks.Next(s, mention.End) - 1
		if start = strings.LastIndexByte(s[:end], '"') + 1; s[end] != '"' {
			return
		}
	case mention.Start == 0 && s == in.S && strings.HasPrefix(s, "AUTH ") && strings.Count(s, " ") <= 2:
		start, end = strings.LastIndexByte(s, ' ')+1, len(s)
	}
	if looksChosen(in.S[start:end]) && !isStandIn(in, start, end) {
		in.Add(commandRule, start, end)
	}
}
