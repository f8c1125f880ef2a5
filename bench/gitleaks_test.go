package bench_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp/syntax"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zricethezav/gitleaks/v8/config"
	"github.com/zricethezav/gitleaks/v8/detect"

	"github.com/scrim/scrim/redactor"
)

const samplesPerRule = 100

// structured replaces the rules whose patterns allow stray escapes or any text with what they are meant for.
var structured = map[string]string{
	"private-key":            `-----BEGIN (?:RSA |EC |OPENSSH )?PRIVATE KE[Y]-----\n(?:[A-Za-z0-9+/]{64}\n){3}-----END PRIVATE KEY-----`,
	"azure-ad-client-secret": `[\w~.]{3}\dQ~[\w~.-]{31,34}`,
	"facebook-access-token":  `\d{15,16}\|[\w-]{27,40}`,
	"twitter-bearer-token":   `twitter=A{22}[A-Za-z0-9]{30}%2F[A-Za-z0-9]{10}%3D[A-Za-z0-9]{50}`,
	// The rule also takes every commit hash in a text that names the vendor.
	"sourcegraph-access-token": `(?:sgp_(?:[a-f0-9]{16}_|local_)?|SOURCEGRAPH_TOKEN=)[a-f0-9]{40}`,
	"curl-auth-header":         `curl -H "(?:Authorization: (?:Bearer |Token |Basic )?|X-Api-Key: )[A-Za-z0-9]{24}" localhost`,
	"curl-auth-user":           `curl (?:-u|--user) [a-z]{5}:[A-Za-z0-9]{12} localhost`,
}

// assignments put a token beside the keyword that its rule needs.
var assignments = []string{"%s_api_token = \"%s\"", "%s_KEY=%s", "%s: %s", `{"%sSecret": "%s"}`, "%s_client_id: '%s'"}

// TestFindsWhatGitleaksFinds uses gitleaks as an oracle, on texts generated from each of its rules.
func TestFindsWhatGitleaksFinds(t *testing.T) {
	oracle, err := detect.NewDetectorDefaultConfig()
	require.NoError(t, err)
	scrim, err := redactor.New(redactor.Options{Entities: []string{"SECRET"}})
	require.NoError(t, err)

	for _, id := range slices.Sorted(maps.Keys(oracle.Config.Rules)) {
		rule := oracle.Config.Rules[id]
		if rule.Path != nil {
			continue // telemetry has no file names
		}
		t.Run(id, func(t *testing.T) {
			single := oracle.Config
			single.Rules = map[string]config.Rule{id: rule}
			oracle := detect.NewDetector(single)
			compared := 0
			for _, text := range samples(t, oracle, rule) {
				for _, finding := range oracle.DetectString(text + "\n" + strings.Join(rule.Keywords, " ")) {
					compared++
					for _, text := range []string{text, text + ",next", text + "&next=1"} {
						if got := scrim.Redact("", text).String(); strings.Contains(got, ending(finding.Secret)) {
							t.Errorf("%q became %q", text, got)
							return
						}
					}
				}
			}
			require.Positive(t, compared, "gitleaks found none of the samples")
		})
	}
}

// ending returns the last bytes of a secret. Scrim keeps some of what gitleaks
// counts to the start of one, such as a webhook's host.
func ending(secret string) string {
	secret = strings.TrimRight(secret, "-=.")
	return secret[max(0, len(secret)-10):]
}

func samples(t *testing.T, oracle *detect.Detector, rule config.Rule) (texts []string) {
	t.Helper()
	pattern, isStructured := structured[rule.RuleID]
	if !isStructured {
		pattern = rule.Regex.String()
	}
	// What may stand between a keyword and its token is covered by assignments.
	pattern, needsKeyword := withPlainAssignment(pattern)
	tree, err := syntax.Parse(pattern, syntax.Perl)
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(1, uint64(len(pattern))))
	for range samplesPerRule {
		// No token starts with padding, which would make a comparison of the assignment.
		text := strings.Replace(strings.TrimSpace(generate(tree, random)), "==", "=a", 1)
		texts = append(texts, text)
		keyword, _, _ := strings.Cut(text, "=")
		if found := oracle.DetectString(text); needsKeyword && len(found) > 0 && keyword != text {
			for _, form := range assignments {
				if strings.HasSuffix(rule.RuleID, "-id") || !strings.Contains(form, "_id") {
					texts = append(texts, fmt.Sprintf(form, keyword, found[0].Secret))
				}
			}
		}
	}
	return texts
}

func withPlainAssignment(pattern string) (plain string, hadOne bool) {
	const operator = `(?:=|>|:{1,3}=|\|\||:|=>|\?=|,)[\x60'"\s=]{0,5}`
	return strings.NewReplacer(`[\w.-]{0,50}?`, "", `(?:[ \t\w.-]{0,20})[\s'"]{0,3}`, "", operator, "=", `(?:[\x60'"\s;]|\\[nr]|$)`, "").Replace(pattern),
		strings.Contains(pattern, operator)
}

// generate returns a random ASCII text that re matches, its anchors aside.
func generate(re *syntax.Regexp, random *rand.Rand) string {
	const unbounded = 24
	var text strings.Builder
	repeat := func(fewest, most int) {
		for range fewest + random.IntN(most-fewest+1) {
			text.WriteString(generate(re.Sub[0], random))
		}
	}
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase != 0 {
			return strings.ToLower(string(re.Rune))
		}
		return string(re.Rune)
	case syntax.OpCharClass:
		var members []rune
		for bounds := range slices.Chunk(re.Rune, 2) {
			for r := max(bounds[0], ' '); r <= min(bounds[1], '~'); r++ {
				if r != '\\' { // allowed by some rules for the sake of escapes
					members = append(members, r)
				}
			}
		}
		if slices.Contains(members, '+') { // base64 has = only at its end
			members = slices.DeleteFunc(members, func(r rune) bool { return r == '=' })
		}
		return string(members[random.IntN(len(members))])
	case syntax.OpAnyCharNotNL:
		return "." // the rules leave the dots in host names unescaped
	case syntax.OpAlternate:
		return generate(re.Sub[random.IntN(len(re.Sub))], random)
	case syntax.OpQuest:
		repeat(0, 1)
	case syntax.OpStar, syntax.OpPlus:
		repeat(unbounded/2, unbounded)
	case syntax.OpRepeat:
		if re.Max < 0 {
			repeat(re.Min, re.Min+unbounded)
		} else {
			repeat(re.Min, re.Max)
		}
	default:
		for _, sub := range re.Sub {
			text.WriteString(generate(sub, random))
		}
	}
	return text.String()
}
