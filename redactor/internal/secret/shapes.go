package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	jwtRule   = site.NewRule(Entity, "jwt", 0.95, 1)
	shapeRule = site.NewRule(Entity, "vendor-token-shape", 0.9, 1)
)

// piece is a part of a shape: a literal, or a run of an alphabet.
type piece struct {
	literal           string
	alphabet          *scan.Set
	shortest, longest int
}

func text(literal string) piece                      { return piece{literal: literal} }
func run(set *scan.Set, shortest, longest int) piece { return piece{"", set, shortest, longest} }

var azure = scan.SetOf(digits + letters + "_~.-")

// shapes are the tokens that a prefix does not tell, by vendor.
var shapes = [][]piece{
	{text("pat"), run(base62, 14, 14), text("."), run(hex, 64, 64)},                                                        // Airtable
	{run(snake, 8, 40), text("."), run(base62, 4, 6), text(".acc"), run(urlSafe, 11, 33), text("."), run(opaque, 30, 120)}, // Authress
	{run(base62, 23, 28), text("."), run(urlSafe, 6, 6), text("."), run(urlSafe, 27, 40)},                                  // Discord
	{run(decimal, 15, 16), text("|"), run(urlSafe, 27, 40)},                                                                // Facebook
	{run(decimal, 15, 16), text("%"), run(urlSafe, 27, 40)},                                                                // Facebook
	{run(decimal, 5, 16), text(":A"), run(urlSafe, 33, 35)},                                                                // Telegram
	{text("bot"), run(decimal, 5, 16), text(":A"), run(urlSafe, 33, 35)},                                                   // Telegram, in a URL
	{run(base62, 14, 14), text(".atlasv1."), run(padded, 60, 90)},                                                          // Terraform
	{run(hex, 32, 32), text("."), run(base62, 16, 16)},                                                                     // Zhipu
	{run(hex, 32, 32), text("-us"), run(decimal, 1, 2)},                                                                    // Mailchimp
	{run(base62, 6, 6), text("_"), run(base62, 29, 29), text("_mmk")},                                                      // MaxMind
}

var (
	shapeJoints = scan.SetOf(".|%:")
	shapeLead   = scan.SetOf(digits + letters + "_.")
)

// findShape looks for a JWT or a shape that overlaps the run from start to end.
func findShape(in *site.Input, start, end int) bool {
	if findJWT(in, start, end) {
		return true
	}
	if shapeJoints.Has(in.Byte(start-1)) && !startsPath(in, start) && matchShapes(in, skipBack(shapeLead, in.S, start-1, maxLead)) {
		return true
	}
	tail := in.S[end-len("-us00") : end]
	return (tail[1:] == "_mmk" || tail[:3] == "-us" || tail[1:4] == "-us") && matchShapes(in, skipBack(urlSafe, in.S, end, maxLead))
}

// startsPath is true of the "com/" in a URL.
func startsPath(in *site.Input, start int) bool {
	const longestDomain = 4
	end := lowerWords.Skip(in.S[:start+longestDomain], start)
	return end >= start+2 && in.S[end] == '/'
}

func matchShapes(in *site.Input, start int) bool {
	s := near(in, start)
next:
	for _, shape := range shapes {
		end, last := start, start
		for _, p := range shape {
			if p.alphabet == nil {
				if !strings.HasPrefix(s[end:], p.literal) {
					continue next
				}
				end += len(p.literal)
				continue
			}
			from := end
			if end = p.alphabet.Skip(s, end); end-from < p.shortest || end-from > p.longest {
				continue next
			}
			if end-from >= scan.MinToken {
				last = from
			}
		}
		if !scan.IsAlnum(in.Byte(end)) && looksRandom(s[last:end]) {
			if strings.HasPrefix(s[start:], "bot") && scan.IsDigit(s[start+3]) {
				start += len("bot")
			}
			in.Add(shapeRule, start, trimDots(in, end))
			return true
		}
	}
	return false
}

// AtCode looks for an Entra client secret at a word that mixes letters and
// digits: three characters, a digit, "Q~" and some thirty more. Dots and
// tildes may leave it without a long run.
func AtCode(in *site.Input, word int) {
	const lead, shortest, longest = len("abc8Q"), 37, 40
	tilde := int(in.Words[word].End)
	if in.Byte(tilde) != '~' || tilde < lead || in.S[tilde-1] != 'Q' || !scan.IsDigit(in.S[tilde-2]) {
		return
	}
	start := tilde - lead
	end := azure.Skip(near(in, start), start)
	if end-start >= shortest && trimDots(in, end)-start <= longest {
		in.Add(shapeRule, start, min(end, start+longest))
	}
}

// findJWT finds a signed or encrypted JSON web token, which may be cut off
// after its header. Its parts are JSON objects, so they start with "ey" or "ew".
func findJWT(in *site.Input, start, end int) bool {
	const shortestHeader = 16
	dot := end
	for dot < end+len("==") && in.Byte(dot) == '=' {
		dot++
	}
	if in.Byte(dot) != '.' {
		return false
	}
	for i := max(0, in.WordAt(start)); i < len(in.Words) && int(in.Words[i].Start) <= end-shortestHeader; i++ {
		pos := int(in.Words[i].Start)
		if pos < start || !startsObject(in.S[pos:]) {
			continue
		}
		if !startsObject(in.S[dot+1:]) && !strings.HasPrefix(in.S[pos:], "eyJ") || !dotted.Has(in.Byte(dot+1)) ||
			!looksRandom(in.S[pos:end]) {
			return false
		}
		in.Add(jwtRule, pos, trimDots(in, jwtBody.Skip(in.S, dot)))
		return true
	}
	return false
}

// jwtBody takes in plain base64, which some libraries use against the standard.
var jwtBody = scan.SetOf(digits + letters + "_-=.+/")

func startsObject(s string) bool { return strings.HasPrefix(s, "ey") || strings.HasPrefix(s, "ew") }
