package secret

import (
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file judges the value under a key that has other uses too, such as token, key or sig.

const shortestCredential = 8

var (
	assigning    = scan.SetOf(quotes + " =")
	spacedBase64 = scan.SetOf(digits + letters + "_-=/ ")
	// credential is opaque and what joins an id to its secret.
	credential = scan.SetOf(digits + letters + "_-=.+/~:|%$!*@#^")
)

// findCredential takes a value that looks generated.
func findCredential(in *site.Input, pair *site.Pair) {
	start := pair.Start
	if scheme := in.WordAt(start); schemes.Has(in, scheme) && int(in.Words[scheme].Start) == start &&
		in.Byte(int(in.Words[scheme].End)) == ' ' {
		findAuthorization(in, pair)
		return
	}
	limit := judged(in, pair)
	end := trimDots(in, credential.Skip(in.S[:limit], start))
	if pair.Closed && end < limit && in.S[end] == ' ' {
		// Base64 in a query has had its plus signs read as spaces.
		if end = spacedBase64.Skip(in.S[:limit], start); strings.Count(in.S[start:end], " ") > 1+(end-start)/12 {
			return
		}
	}
	if end-start < shortestCredential {
		return
	}
	if pair.Closed && strings.HasPrefix(in.S[pair.End:], "', thinking=") {
		return // the signature of a model's reasoning, as Python prints it
	}
	value := in.S[start:end]
	if !pair.Closed && in.Byte(end) == '{' && member.HasAll(value) {
		return // a type, whose fields follow
	}
	if (isGenerated(pair.Key, value) || isSetting(in, pair, value)) && !isStandIn(in, start, end) &&
		(pair.Closed || !isCode(in, start, bareEnd(in, start, limit))) {
		if !pair.Closed {
			end = trimDots(in, credential.Skip(in.S[:pair.End], end))
		} else {
			end = pair.End
		}
		in.Add(credentialRule, start, end)
	}
}

// isSetting takes what would pass for an id or a word elsewhere: the UUID in
// BILLING_KEY=..., and a made-up token that is longer than a model's or a parser's.
func isSetting(in *site.Input, pair *site.Pair, value string) bool {
	const shortestMadeUp = 16
	if !pair.Key.Has(hint.Credential) {
		return false
	}
	variable := isEnvironmentVariable(in, pair)
	if scan.IsUUID(value) {
		return variable
	}
	if variable && pair.Key.Cues.Has(tokenKey) && base62.HasAll(value) && looksChosen(value) && !decimal.Has(value[0]) {
		return true
	}
	literal := pair.Closed && pair.Mark != '=' && pair.Start+len(value) == pair.End || variable && in.Byte(pair.Start-1) == '='
	return literal && pair.Key.Cues.Has(tokenKey) && len(value) >= shortestMadeUp && phrase.HasAll(value) &&
		!strings.Contains(value, ".") && !isObjectID(value) && !constant.HasAll(value)
}

func isEnvironmentVariable(in *site.Input, pair *site.Pair) bool {
	return pair.Mark == '=' && in.IsUpper(max(0, skipBack(assigning, in.S, pair.Start, len(` = "`))-1))
}

func isGenerated(key hint.Key, value string) bool {
	const shortestVague, shortestNumber = 12, 16
	switch {
	case strings.HasPrefix(strings.TrimPrefix(value, "-"), "0x") && (len(value) <= len("-0x")+16 || len(value) == len("0x")+40):
		return false // a constant, a pointer or a contract
	case len(value) >= len("2006-01-02") && value[4] == '-' && value[7] == '-' && numeric.HasAll(value[:len("2006-01-02")]):
		return false
	case isDigest(value), isMeasure(value), isCount(value):
		return false
	case key.Cues.Has(vendor) && decimal.HasAll(value):
		return len(value) >= shortestNumber
	case key.Cues.Has(vendor) && key.Has(hint.Credential):
	case !key.Has(hint.Credential) && !key.Cues.Has(vendor):
		return len(value) >= shortestNumber && !scan.IsUUID(value) && !isObjectID(value) && !isPath(value) && looksRandom(value) && strings.Count(value, "-") < 2
	case key.Cues.Has(vagueKey) && !key.Cues.Has(tokenKey):
		return len(value) >= shortestVague && !scan.IsUUID(value) && !isObjectID(value) && !isPath(value) && looksRandom(value)
	case !key.Has(hint.Credential):
		return len(value) >= shortestVague && !isPath(value) && (looksRandom(value) || mayBeRandom(value))
	}
	if isObjectID(value) {
		return false
	}
	return looksRandom(value) || mayBeRandom(value) || decimal.HasAll(value) && len(value) >= shortestNumber ||
		looksChosen(value) && countDigits(value) >= 3 && !isPath(value)
}

func countDigits(s string) (n int) {
	for i := range len(s) {
		if scan.IsDigit(s[i]) {
			n++
		}
	}
	return n
}

// isPath is true of the keys of caches and object stores: user:42:cart, img/3fa9c1.png.
func isPath(value string) bool {
	const longestExtension = 5
	if dot := strings.LastIndexByte(value, '.'); dot > 0 && len(value)-dot <= longestExtension && lowerWords.HasAll(value[dot+1:]) {
		return true
	}
	head := pathWord.Skip(value, 0)
	return head >= 3 && head < len(value) && scan.OneOf(value[head], ":/") || isDigest(value)
}

// isDigest is true of a hash that names its method, and of a build cache's key: Linux-node-<SHA-256>.
func isDigest(value string) bool {
	const sha256Digits = 64
	if strings.HasPrefix(value, "sha256") || strings.HasPrefix(value, "sha384-") || strings.HasPrefix(value, "sha512-") ||
		strings.Contains(value, "@sha256:") {
		return true
	}
	name := len(value) - sha256Digits
	return name > 0 && value[name-1] == '-' && strings.Count(value[:name], "-") > 1 && hex.HasAll(value[name:]) && odds(value[:name]) < 0
}

// isCount is true of calls=1714.
func isCount(value string) bool {
	name, count, _ := strings.Cut(value, "=")
	return count != "" && pathWord.HasAll(name) && decimal.HasAll(count)
}

// isMeasure is true of 12.345678ms.
func isMeasure(value string) bool {
	whole, fraction, ok := strings.Cut(strings.TrimRight(value, "mnsu"), ".")
	return ok && decimal.HasAll(whole) && decimal.HasAll(fraction)
}

var pathWord = scan.SetOf(minuscule + "_-")

// idPrefixes start the ids that APIs give their objects, which are no secrets.
var idPrefixes = strings.Fields(`req request call chatcmpl cmpl msg resp toolu srvtoolu run thread asst file batch step trace span evt event
	org proj user usr cus ord order txn sub inv acct job task item conv rs fc ch pi price prod adk gen`)

func isObjectID(value string) bool {
	prefix := base62.Skip(value, 0)
	return prefix < len(value) && scan.OneOf(value[prefix], "_-") && slices.Contains(idPrefixes, value[:prefix])
}
