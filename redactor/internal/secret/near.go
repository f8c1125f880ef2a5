package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file finds a random token by the words near it.

var operators = scan.SetOf(blanks + quotes + "=>:|?,(")

// findAfterVendor finds a token that an operator other than : and = ties to a vendor's name: ("algolia", "...").
func findAfterVendor(in *site.Input, pos int) {
	const shortest = 14
	s := near(in, pos)
	name := member.Skip(s, pos)
	start := operators.Skip(s, name)
	end := trimDots(in, opaque.Skip(s, start))
	if end-start < shortest || !strings.ContainsAny(s[name:start], ",>|?(") || hasSuffix(in.Lower[pos:name], "id") {
		return
	}
	if value := s[start:end]; looksRandom(value) && !isObjectID(value) && !isPath(value) && !isCode(in, start, end) {
		in.Add(nearRule, start, end)
	}
}

var (
	// links may stand between a keyword and a token that would otherwise pass for a hash or an id.
	links = site.NewWords(`is was s it its this that here be to as the my our a new now value following for with below
		ist lautet est es é er är 是 为 為 는 은`)
	// idWords say that the token after them is something else.
	idWords = site.NewWords(`id ids uuid guid sha sha1 sha256 sha512 md5 hash digest checksum commit revision rev trace span request
		fingerprint thumbprint etag nonce version build order transaction tx txn address contract session job run user pod file`)
	// otherKinds make a key or a token one that is not secret.
	otherKinds = site.NewWords(`public pub publishable websocket host cache primary foreign partition sort row object idempotency routing page next continuation
		cursor sync duplicate unique lock map hash s3 redis gpg pgp rsa ecdsa ed25519`)
)

// findNearKeyword takes a long random token within a few words of a keyword.
func findNearKeyword(in *site.Input, start, end int) {
	const shortest, before, closeBefore, after = 16, 48, 12, 16
	if followsKeyID(in, start, end) {
		in.Add(nearRule, start, end)
		return
	}
	if !in.AnyCues.Has(keyword) && !in.AnyCues.Has(bareKey) {
		return
	}
	cueEnd, ok := in.CueBefore(keyword, start, before)
	if !ok {
		cueEnd, ok = in.CueBefore(bareKey, start, closeBefore)
	}
	if !ok {
		cueStart, found := in.CueAfter(keyword, end, after)
		if !found || in.Byte(end) != ' ' || !linked(in, end, cueStart) {
			return
		}
		cueEnd = start
	}
	if strings.HasSuffix(in.S[:cueEnd], "checksum/secret") { // Helm's annotation
		return
	}
	if first := in.Byte(start - 1); first == '.' || first == '@' || first == '%' || in.S[start] == '/' && first == ':' {
		return // the middle of a host name, a path or an address
	}
	end = trimDots(in, opaque.Skip(near(in, start), min(end, start+window)))
	value := in.S[start:end]
	if equals := strings.IndexByte(strings.TrimRight(value, "="), '='); equals >= 0 || len(value) < shortest {
		return
	}
	if !looksRandom(value) && (!hasDigit(value) || !mayBeBase64(value) || !linked(in, cueEnd, start)) {
		return
	}
	if isTerm(in, start, end) || isObjectID(value) || isPath(value) || isStandIn(in, start, end) || in.Byte(end) == '(' || in.Byte(end) == '@' ||
		!hasDigit(value) && isCode(in, start, end) {
		return
	}
	if cueEnd < start && !announces(in, cueEnd, start, hexDashed.HasAll(value) || !hasDigit(value) || strings.Count(value, "-") > 2) {
		return
	}
	if len(value) >= wrappedLine && scan.OneOf(in.Byte(end), "\r\n") {
		end = max(end, linesEnd(in, start))
	}
	in.Add(nearRule, start, trimDots(in, opaque.Skip(in.S, end)))
}

// wrappedLine is the length from which base64 at the end of a line may go on in the next.
const wrappedLine = 48

// followsKeyID is true of an AWS secret key, which has no prefix, soon after its id.
func followsKeyID(in *site.Input, start, end int) bool {
	const length, farthest = 40, 48
	if end-start != length || len(in.Matches) == 0 {
		return false
	}
	id := in.Matches[len(in.Matches)-1]
	return id.Rule.Name == "aws-token" && id.End < start && start-id.End <= farthest && base64.HasAll(in.S[start:end]) &&
		!hex.HasAll(in.S[start:end])
}

// announces reports whether the keyword that ends at cueEnd speaks of the token at start.
func announces(in *site.Input, cueEnd, start int, likeID bool) bool {
	cue, previous := in.WordAt(cueEnd-1), in.WordAt(start-1)
	between := in.S[cueEnd:start]
	switch {
	case otherKinds.Has(in, cue-1), previous > cue && idWords.Has(in, previous), in.KeyAt(start).Has(hint.Counter):
		return false
	case in.Byte(cueEnd) == '_' || in.Byte(cueEnd) == '-' && scan.IsAlnum(in.Byte(cueEnd+1)), in.Byte(cueEnd) == '/':
		return false // token_id, secret-store/...
	case strings.Contains(between, "=") && !strings.HasSuffix(between, ") = "):
		return false // it has a key, which was judged as a pair
	case strings.Contains(strings.TrimRight(between, blanks+quotes), "\n"):
		return false
	}
	if isBare := strings.EqualFold(in.Word(cue), "key") && !possessives.Has(in, cue-1) &&
		!possessives.Has(in, cue-2); isBare && likeID {
		if _, named := in.CueBefore(keyword, cueEnd, 0); !named {
			return false
		}
	}
	return !likeID || linked(in, cueEnd, start) || strings.HasSuffix(between, " is ") || strings.HasSuffix(between, "= ") ||
		strings.HasSuffix(between, ": ") && !strings.ContainsAny(between, ",.;")
}

// linked reports whether only linking words stand between from and to.
func linked(in *site.Input, from, to int) bool {
	for i := in.WordAt(from-1) + 1; i < len(in.Words) && int(in.Words[i].End) <= to; i++ {
		if !links.Has(in, i) {
			return false
		}
	}
	return true
}
