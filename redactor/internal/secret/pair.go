package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	keyRule        = site.NewRule(Entity, "secret-key", 0.85, site.RestOfLine)
	credentialRule = site.NewRule(Entity, "random-under-key", 0.8, 1)

	// These cues refine what hint.Secret and hint.Credential say.
	codeKey   = hint.NewCue().InKeys("pin", "pincode", "otp", "totp", "cvv", "cvc", "security code", "verification code", "sms code", "mfa code", "fa code")
	phraseKey = hint.NewCue().InKeys("passphrase", "pass phrase", "mnemonic", "seed phrase", "recovery phrase")
	vagueKey  = hint.NewCue().InKeys("key", "keys", "sig", "signature", "code", "api", "access")
	tokenKey  = hint.NewCue().InKeys("token")
	clientKey = hint.NewCue().InKeys("client id", "access id", "api id")
	// objectKey has a vendor's name, and holds the id of one of its objects.
	objectKey = hint.NewCue().InKeys("sentry trace", "sentry public key", "datadog tags", "datadog trace", "heroku slug", "discord guild",
		"discord channel", "discord user", "twitter user", "facebook page", "airtable base")
	// namedKey has a secret's name anywhere in it: API_KEY_ACME.
	namedKey = hint.NewCue().InKeys("api key", "apikey", "secret key", "access token", "auth token", "password")
)

// AtPair looks at a value whose key may announce a secret.
func AtPair(in *site.Input, pair *site.Pair) {
	key := pair.Key
	if !key.Has(announcing) && !mayName(in, pair) || pair.Start == pair.End || claimed(in, pair.Start) || isLeftEmpty(in, pair) || isNoKey(in, pair) {
		return
	}
	heaped := isHeaped(in, pair)
	if heaped && key.Has(hint.Secret) && in.PairsFrom(pair.Start + 1)[1].Start < pair.End {
		in.Add(keyRule, pair.Start, pair.End) // password:password:password: has no reading
		return
	}
	if pair.Closed && in.Byte(pair.Start-2) == '[' {
		findInList(in, pair)
	}
	switch inGo := !pair.Closed && isGoExpression(in, pair.Start); {
	case key.Has(hint.Authorization):
		findAuthorization(in, pair)
	case key.Has(hint.Cookie):
		findCookies(in, pair)
	case key.Cues.Has(resourceKey) && isResourceName(in.S[pair.Start:min(pair.End, pair.Start+window)]):
	case inGo && key.Has(hint.Secret), !inGo && !heaped && findScrambled(in, pair):
	case key.Has(hint.Secret) && pair.Closed:
		if isSecretLiteral(in, pair.Start, pair.End) && fitsKey(key, in.S[pair.Start:pair.End]) {
			in.Add(keyRule, pair.Start, pair.End)
		}
	case in.S[pair.Start] == '=' && odds(in.S[pair.Start:]) <= 0: // a comparison
	case key.Has(hint.Secret):
		findUnquoted(in, pair)
	case key.Has(hint.Credential), !key.Has(hint.Counter|hint.Label) || key.Cues.Has(clientKey):
		findCredential(in, pair)
	}
}

const announcing = hint.Secret | hint.Credential | hint.Authorization | hint.Cookie

// mayName reports whether a key that does not end in a secret's name has one, or a vendor's, before its end.
func mayName(in *site.Input, pair *site.Pair) bool {
	cues := pair.Key.Cues
	return cues.Has(vendor) && !cues.Has(objectKey) || cues.Has(namedKey) || (cues.Has(tokenKey) || cues.Has(resourceKey)) && isEnvironmentVariable(in, pair)
}

// isNoKey is true of an image's name before its tag (acme/auth:3f9a1c2e), of /etc/passwd, of Helm's checksum/secret and of HTML's <code>.
func isNoKey(in *site.Input, pair *site.Pair) bool {
	if pair.Mark == '>' {
		return strings.HasPrefix(in.S[pair.KeyStart:], "code") && pair.Key.Has(hint.Part)
	}
	return (strings.HasSuffix(in.S[:pair.KeyStart], "/etc/") || strings.HasSuffix(in.S[:pair.KeyStart], "checksum/")) && pair.Mark == ':' ||
		!pair.Key.Has(hint.Secret) && in.Byte(pair.Start-1) == ':' && in.Byte(pair.KeyStart-1) == '/' && scan.IsAlnum(in.Byte(pair.KeyStart-2))
}

// isLeftEmpty reports whether what passes for the value is the label of the next secret.
func isLeftEmpty(in *site.Input, pair *site.Pair) bool {
	later := in.PairsFrom(pair.Start + 1)
	return !pair.Closed && len(later) > 0 && later[0].Key.Has(hint.Secret) && later[0].KeyStart <= pair.Start+1 && later[0].Start > pair.End
}

// isHeaped reports whether several more keys of secrets follow an open value soon, with no space between.
func isHeaped(in *site.Input, pair *site.Pair) bool {
	const several, soon = 4, 96
	if pair.Closed {
		return false
	}
	later, count := in.PairsFrom(pair.Start+1), 0
	for i := 0; i < len(later) && later[i].Start < pair.Start+soon; i++ {
		if later[i].Key.Has(announcing) {
			if count++; count == several {
				return !whiteSpace.HasAny(in.S[pair.Start:later[i].Start])
			}
		}
	}
	return false
}

// findInList looks at the items after the first in api_keys = ["...", "..."].
func findInList(in *site.Input, first *site.Pair) {
	for item := *first; in.Byte(item.End+1) == ','; {
		var ok bool
		if item.Start, item.End, ok = quoted(in, spaces.Skip(in.S, item.End+len(`",`))); !ok {
			return
		}
		findCredential(in, &item)
	}
}

// isSecretLiteral judges a value whose ends are certain.
func isSecretLiteral(in *site.Input, start, end int) bool {
	value := in.S[start:end]
	if scan.OneOf(in.Byte(start-1), quotes) && closesString(value) {
		return false
	}
	return (!isStandIn(in, start, end) || hasDollarForS(in, start, end)) && !isSentence(in, start, end) && strings.TrimSpace(value) != ""
}

// closesString reports whether the quote before value ended a string in code,
// as in input("Password: ") and "password=" + password + "&".
func closesString(value string) bool {
	if inner := strings.Trim(value, quotes); len(inner) == len(value)-2 && strings.HasSuffix(strings.TrimRight(inner, " "), "+") {
		value = inner // '" + password + "'
	}
	if name := member.Skip(value, 1); name > 1 && value[0] == '+' && strings.HasPrefix(value[name:], ", ") {
		return true // "PWD="+dir, "
	}
	return value == "" || scan.IsSpace(value[0]) || scan.OneOf(value[0], "),;]}+.") &&
		(len(value) == 1 || scan.OneOf(value[1], " \r\n;,).$") || scan.OneOf(value[len(value)-1], "+(, "))
}

// fitsKey turns away the flags and counts that stand under secret keys too: pass=12, pin=7, use_password=1.
func fitsKey(key hint.Key, value string) bool {
	const shortestCode, shortest = 3, 4
	if key.Cues.Has(codeKey) {
		return len(value) >= shortestCode && (numeric.HasAll(value) || looksChosen(value))
	}
	return len(value) >= shortest || len(value) == shortestCode && !numeric.HasAll(value)
}
