package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/numeral"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file judges the value that a sentence gives for a keyword.

var (
	conjunctions = site.NewWords("and but so please und et y e en og och")
	// terms have digits, and are often said of passwords.
	terms = site.NewWords("base64 base32 sha256 sha512 sha-256 sha-512 sha-1 pbkdf2 argon2 argon2id aes256 aes-256 aes-128 oauth2 utf-8 utf8mb4 1password fido2 iso27001")
	units = site.NewWords("characters character chars digits digit bits bytes days times years users zeichen caractères caracteres")
)

// takeSpoken takes the value at start. linked says that a copula leads to it,
// and stated that the copula follows the keyword at once.
func takeSpoken(in *site.Input, mention *hint.Mention, start int, linked, stated bool) bool {
	if start >= len(in.S) || in.IsWide(start) || claimed(in, start) && claimed(in, start+1) && !linked {
		return false
	}
	isPassword := mention.Cues.Has(password)
	from, end, isQuoted := quoted(in, start)
	limit := len(in.S)
	if isQuoted {
		start, end = from, pastQuote(in, from, end, max(end, horizon(in, from)))
	} else {
		var generated bool
		limit = horizon(in, start)
		if end, generated = valueEnd(in, start, limit); generated && isPassword && linked {
			in.Add(proseRule, start, pastHorizon(in, start, end, limit))
			return true
		}
		if end > start && in.S[end-1] == '?' {
			end--
		}
	}
	value := in.S[start:end]
	if value == "" || !isQuoted && scan.OneOf(value[0], quotes+"(") && !isScrambled(value) {
		return false
	}
	var ok bool
	switch {
	case decimal.HasAll(value):
		if second := in.DigitsEnd(min(end+1, len(in.S))); mention.Cues.Has(code) && len(value) == 3 && in.Byte(end) == ' ' && second == end+len(" 913") {
			end = second // 482 913
		}
		ok = isSpokenNumber(in, mention, start, end, linked)
	case !isPassword:
		ok = linked && mention.Cues.Has(keyword) && possessives.Has(in, in.WordAt(mention.Start)-1) &&
			looksChosen(value) && countDigits(value) >= 3 && !isObjectID(value) && !isPath(value)
	case isQuoted:
		ok = (linked || looksChosen(value)) && !isSentence(in, start, end) && !describes(in, start, end)
	case looksChosen(value):
		ok = !strings.Contains(strings.TrimRight(value, "="), "=") && !strings.Contains(value, "://") && !strings.Contains(value, "$(") &&
			!isPath(value) && !isTerm(in, start, end) ||
			stated && !isTerm(in, start, end)
	case !linked && isNetrc(in, mention):
		ok = !describes(in, start, end) && in.Byte(end) != ' '
	case stated:
		if noValue.Spells(in, start, end) {
			return false
		}
		if hasSuffix(in.Lower[:mention.End], "phrase") && findPassphrase(in, start) {
			return true
		}
		owned := possessives.Has(in, in.WordAt(mention.Start)-1)
		if phraseEnd := lowerWords.Skip(near(in, start), start); owned && strings.Count(in.S[start:phraseEnd], " ") >= 3 &&
			!in.IsWord(phraseEnd) && areFreeWords(in, start, phraseEnd) {
			in.Add(proseRule, start, phraseEnd)
			return true
		}
		if owned && len(value) >= 4 && hasDigit(value) && base62.HasAll(value) && !isTerm(in, start, end) {
			ok = true
			break
		}
		word := start + len(strings.TrimRight(value, "!"))
		ok = owned && word-start >= 4 && plainWord.HasAll(in.S[start:word]) && !describes(in, start, word) &&
			(in.Byte(end) != ' ' || conjunctions.Has(in, in.WordAt(end)+1))
	}
	if ok = ok && !isStandIn(in, start, end) && (isQuoted || !isCode(in, start, end)); ok {
		in.Add(proseRule, start, pastHorizon(in, start, end, limit))
	}
	return ok
}

// areFreeWords reports whether the words from start to end make no statement, as a passphrase's do not.
func areFreeWords(in *site.Input, start, end int) bool {
	first := in.WordAt(start)
	for i := first + 1; i < len(in.Words) && int(in.Words[i].Start) < end; i++ {
		if describes(in, int(in.Words[i].Start), int(in.Words[i].End)) || units.Has(in, i) {
			return false
		}
	}
	// An adjective may start one, if more than one word follows.
	return !describes(in, start, int(in.Words[first].End)) || adjectives.Has(in, first) && in.WordAt(end-1) > first+1
}

// isNetrc is true of "login ann password".
func isNetrc(in *site.Input, mention *hint.Mention) bool {
	user := skipBack(printable, in.S, skipBack(blockLead, in.S, mention.Start, maxLead), maxLead)
	return strings.HasSuffix(in.S[:user], "login ") && !ordinary.Has(in, in.WordAt(user))
}

func isTerm(in *site.Input, start, end int) bool {
	first, dash := strings.IndexByte(in.S[start:end], '-'), strings.LastIndexByte(in.S[start:end], '-')
	isVersion := in.S[start] == 'v' && numeric.HasAll(in.S[start+1:end]) && strings.Contains(in.S[start:end], ".")
	return isVersion || terms.Spells(in, start, end) || dash > 0 && (terms.Spells(in, start, start+dash) || terms.Spells(in, start, start+first))
}

func isSpokenNumber(in *site.Input, mention *hint.Mention, start, end int, linked bool) bool {
	shortest := 4
	switch {
	case strings.HasPrefix(in.S[mention.Start:], "CSC ") && start == mention.End+1 && !numeral.HasDigits(in, max(0, mention.Start-32), len("1227101")):
		return false // a course, unless a card's number or expiry is near
	case hasPrefix(in.Lower[mention.Start:], "cv"), hasPrefix(in.Lower[mention.Start:], "csc"), hasPrefix(in.Lower[mention.Start:], "security"): // a card's
		shortest = 3
	case mention.Cues.Has(code):
	case !mention.Cues.Has(password):
		return false
	case !linked:
		shortest = 6
	}
	return end-start >= shortest && !units.Has(in, in.WordAt(end-1)+1)
}
