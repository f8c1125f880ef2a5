package secret

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	keyRule        = site.NewRule(Entity, "secret-key", 0.85, site.RestOfLine)
	credentialRule = site.NewRule(Entity, "random-under-key", 0.8, 1)

	// These cues refine what hint.Secret and hint.Credential say.
	codeKey   = hint.NewCue().InKeys("pin", "pincode", "otp", "totp", "cvv", "cvc")
	phraseKey = hint.NewCue().InKeys("passphrase", "pass phrase", "mnemonic", "seed phrase", "recovery phrase")
	vagueKey  = hint.NewCue().InKeys("key", "keys", "sig", "signature", "code", "api", "access")
	tokenKey  = hint.NewCue().InKeys("token")
	clientKey = hint.NewCue().InKeys("client id", "access id", "api id")
)

// AtPair looks at a value whose key may announce a secret.
func AtPair(in *site.Input, pair *site.Pair) {
	key := pair.Key
	if !key.Has(announcing) && !key.Cues.Has(vendor) || pair.Start == pair.End || claimed(in, pair.Start) {
		return
	}
	if later := in.PairsFrom(pair.Start + 1); !pair.Closed && len(later) > 0 && later[0].Key.Has(hint.Secret) && later[0].KeyStart <= pair.Start+1 &&
		later[0].Start > pair.End {
		return // the field was left empty, and this is the next one's label
	}
	heaped := isHeaped(in, pair)
	if heaped && key.Has(hint.Secret) && in.PairsFrom(pair.Start + 1)[1].Start < pair.End {
		in.Add(keyRule, pair.Start, pair.End) // password:password:password: has no reading
		return
	}
	if pair.Closed && in.Byte(pair.Start-2) == '[' {
		findInList(in, pair)
	}
	switch {
	case key.Has(hint.Authorization):
		findAuthorization(in, pair)
	case key.Has(hint.Cookie):
		findCookies(in, pair)
	case key.Cues.Has(resourceKey) && isResourceName(in.S[pair.Start:min(pair.End, pair.Start+window)]):
	case !pair.Closed && findWrapped(in, pair), !heaped && findScrambled(in, pair):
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
				return !hasAny(whiteSpace, in.S[pair.Start:later[i].Start])
			}
		}
	}
	return false
}

// judged returns how far a pair's value is read to judge it.
func judged(in *site.Input, pair *site.Pair) int {
	if pair.Closed {
		return min(pair.End, pair.Start+window)
	}
	return min(pair.End, horizon(in, pair.Start))
}

// findInList looks at the items after the first in api_keys = ["...", "..."].
func findInList(in *site.Input, first *site.Pair) {
	for item := *first; in.Byte(item.End+1) == ','; {
		var ok bool
		if item.Start, item.End, ok = quoted(in, skip(spaces, in.S, item.End+len(`",`))); !ok {
			return
		}
		findCredential(in, &item)
	}
}

// wrappers are what languages print around a string.
var wrappers = site.NewWords("some optional secret secretstr securestring string byte")

// findWrapped finds the value in Some("x"), Optional[x], []byte("x") and PHP's string(1) "x".
func findWrapped(in *site.Input, pair *site.Pair) bool {
	s := near(in, pair.Start)
	name := len(s) - len(strings.TrimPrefix(s[pair.Start:], "[]"))
	open := skip(base62, s[:min(len(s), name+len("securestring"))], name)
	if open == len(s) || !oneOf(s[open], "([") || !wrappers.Spells(in, name, open) {
		return false
	}
	inner := open + 1
	if length := skip(decimal, s, inner); length > inner && strings.HasPrefix(s[length:], ") ") {
		inner = length + len(") ")
	}
	start, end, ok := quoted(in, inner)
	if !ok {
		start, end = inner, closingBrackets.Next(s, inner)
		ok = s[open] == '[' && hasDigit(s[start:end]) && looksChosen(s[start:end])
	}
	if ok && !pair.Key.Has(hint.Secret) {
		findCredential(in, &site.Pair{Key: pair.Key, Start: start, End: end, Closed: true, Mark: pair.Mark})
		return true
	}
	if ok = ok && isSecretLiteral(in, start, end) && fitsKey(pair.Key, s[start:end]); ok {
		in.Add(keyRule, start, end)
	}
	return ok
}

// isSecretLiteral judges a value whose ends are certain.
func isSecretLiteral(in *site.Input, start, end int) bool {
	value := in.S[start:end]
	if oneOf(in.Byte(start-1), quotes) && closesString(value) {
		return false
	}
	return !isStandIn(in, start, end) && !isSentence(in, start, end) && strings.TrimSpace(value) != ""
}

// closesString reports whether the quote before value ended a string in code,
// as in input("Password: ") and "password=" + password + "&".
func closesString(value string) bool {
	if inner := strings.Trim(value, quotes); len(inner) == len(value)-2 && strings.HasSuffix(strings.TrimRight(inner, " "), "+") {
		value = inner // '" + password + "'
	}
	return value == "" || scan.IsSpace(value[0]) || oneOf(value[0], "),;]}+.") &&
		(len(value) == 1 || oneOf(value[1], " \r\n;,).$") || oneOf(value[len(value)-1], "+(, "))
}

// fitsKey turns away the flags and counts that stand under secret keys too: pass=12, pin=7, use_password=1.
func fitsKey(key hint.Key, value string) bool {
	const shortestCode, shortest = 3, 4
	if key.Cues.Has(codeKey) {
		return len(value) >= shortestCode && (only(numeric, value) || looksChosen(value))
	}
	return len(value) >= shortest || len(value) == shortestCode && !only(numeric, value)
}

// valueEnd is bareEnd for a value that may be a generated password, and says whether it is one.
func valueEnd(in *site.Input, start, limit int) (end int, generated bool) {
	if end = scrambledEnd(in, start, limit); isPassword(in.S[start:end]) {
		return end, true
	}
	return bareEnd(in, start, limit), false
}

// pastHorizon returns the end of a value that has been taken as far as it was read, which was up to limit.
func pastHorizon(in *site.Input, start, end, limit int) int {
	if far := len(near(in, start)); limit < far && !hasAny(base62, in.S[min(end, limit):limit]) {
		whole, _ := valueEnd(in, start, far)
		return max(end, whole)
	}
	return end
}

var valueBreaks = scan.NewSet(blanks+quotes+"<", true)

// bareEnd returns where an unquoted value ends, at most at limit, less the syntax that follows it.
func bareEnd(in *site.Input, start, limit int) int {
	s := in.S[:limit]
	end := valueBreaks.Next(s, start)
	for end < limit && !endsValue(in, start, end) {
		if end++; end < limit && s[end] < utf8.RuneSelf {
			end = valueBreaks.Next(s, end)
		}
	}
	opened := func() bool { return hasAny(openers, s[start:min(end, start+window)]) }
	for end > start && oneOf(s[end-1], ",;.:&|\\") {
		end--
	}
	if end == start || !oneOf(s[end-1], ")]}>") || opened() {
		return end
	}
	for end > start && oneOf(s[end-1], ",;.:&|\\)]}>") {
		end--
	}
	return end
}

func endsValue(in *site.Input, start, pos int) bool {
	switch c, next := in.S[pos], in.Byte(pos+1); {
	case c == '<':
		return next == '/' || strings.HasPrefix(in.S[pos:], "<br")
	case oneOf(c, quotes):
		return !scan.IsAlnum(next) && !oneOf(in.Byte(pos-1), "([")
	case c >= utf8.RuneSelf:
		return utf8.RuneStart(c) && (in.IsWide(pos) || !in.IsWord(pos)) && in.S[start] < utf8.RuneSelf
	}
	return true
}

// findUnquoted judges a bare value under a secret key, which may as well be code or prose.
func findUnquoted(in *site.Input, pair *site.Pair) {
	start := pair.Start
	if oneOf(in.Byte(start-1), quotes) && (oneOf(in.S[start], "+),;") || closesString(in.S[start:pair.End])) {
		return
	}
	if in.Byte(pair.KeyStart-1) == '/' && findAfterUser(in, start) {
		return
	}
	if pair.Key.Cues.Has(phraseKey) && findPassphrase(in, start) || findLine(in, pair) {
		return
	}
	if strings.HasPrefix(in.S[start-1:], "={") {
		if braced := bracketed(in, start); in.Byte(start+len(braced)) == ';' && !isTemplate(braced) {
			in.Add(keyRule, start+1, start+len(braced)-1) // ODBC's quotes
			return
		}
	}
	end := bareEnd(in, start, judged(in, pair))
	if end-start < len("123") {
		return
	}
	value := in.S[start:end]
	if strings.HasPrefix(in.S[pair.KeyStart:], "PASS:") || strings.HasPrefix(in.S[pair.KeyStart:], "PWD=/") ||
		in.Byte(pair.KeyStart-1) == ':' && strings.HasPrefix(in.S[pair.KeyStart:], "secret:") {
		return // a test's result, the working directory, a resource's name
	}
	if fitsKey(pair.Key, value) && !in.IsWide(start) && readsAsValue(in, pair, end) && !isStandIn(in, start, end) &&
		!isCode(in, start, end) && (!oneOf(in.S[start], "<[{(") || !isTemplate(bracketed(in, start))) {
		in.Add(keyRule, start, bareEnd(in, start, pair.End))
	}
}

var closingBrackets = alphabet(">]})\n")

// bracketed returns the text from the bracket at start to the first closing one.
func bracketed(in *site.Input, start int) string {
	s := near(in, start)
	return s[start:min(len(s), closingBrackets.Next(s, start)+1)]
}

// readsAsValue tells a password that is a plain word from a variable and from the start of a sentence.
func readsAsValue(in *site.Input, pair *site.Pair, end int) bool {
	start := pair.Start
	value := in.S[start:end]
	tight := in.Byte(start-1) == '=' && in.Byte(start-2) != ' '
	inCode := oneOf(in.Byte(end), ",;)}")
	if isVariable(in, start, end) && (inCode && in.Byte(end) != ';' ||
		!tight && (inCode || pair.Mark == '=' || in.Byte(start-2) == '=' || in.Byte(end) == ' ')) {
		return false
	}
	before := in.Byte(pair.KeyStart - 1)
	if tight {
		// A last keyword argument passes on the variable of its name.
		return value != in.S[pair.KeyStart:start-1] || before != ' ' || !oneOf(in.Byte(pair.KeyStart-2), " ,")
	}
	if looksChosen(value) || only(decimal, value) {
		return true
	}
	if hasSuffix(in.Lower[:start], "the secret: ") {
		return false
	}
	// Settings start their line, and a struct's fields are capitalised.
	if in.Byte(start-2) == '=' && !oneOf(before, "\n\x00") ||
		inCode && in.IsUpper(pair.KeyStart) && (before == '{' || in.Byte(end+1) == '\n') {
		return false
	}
	next := in.WordAt(end-1) + 1
	ends := in.Byte(end) != ' ' || next == len(in.Words) || in.Gap(next) != " " || oneOf(in.Byte(int(in.Words[next].End)), ":=") || in.Word(next) == "and"
	return ends && only(plainWord, value) && !describes(in, start, end)
}

// findLine finds a password with spaces in it, on a form's line of its own.
func findLine(in *site.Input, pair *site.Pair) bool {
	const longest = 48
	if pair.Mark != ':' || in.Byte(pair.End) != ' ' || !oneOf(in.Byte(pair.KeyStart-1), "\n\x00") ||
		!strings.EqualFold(in.S[pair.KeyStart:pair.Start], "password: ") {
		return false
	}
	end := skip(spokenText, near(in, pair.Start), pair.Start)
	if end <= pair.End || end-pair.Start > longest || !oneOf(in.Byte(end), "\r\n\x00") || !areFreeWords(in, pair.Start, end) {
		return false
	}
	in.Add(keyRule, pair.Start, end)
	return true
}

// findPassphrase finds four or more lower-case words in a row.
func findPassphrase(in *site.Input, start int) bool {
	const fewestSpaces = 3
	value := strings.TrimRight(in.S[start:skip(lowerWords, near(in, start), start)], " ")
	end := start + len(value)
	if strings.Count(value, " ") < fewestSpaces || in.IsWord(end) && !in.IsWide(end) || isSentence(in, start, end) ||
		ordinary.Has(in, in.WordAt(start)) {
		return false
	}
	in.Add(keyRule, start, end)
	return true
}

var (
	lowerWords   = alphabet(minuscule + " ")
	assigning    = alphabet(quotes + " =")
	spokenText   = alphabet(digits + letters + " !")
	spacedBase64 = alphabet(digits + letters + "_-=/ ")
	// credential is opaque and what joins an id to its secret.
	credential = alphabet(digits + letters + "_-=.+/~:|%$!*@#^")
)

const shortestCredential = 8

// findCredential takes a value that looks generated, under a key that has other uses too.
func findCredential(in *site.Input, pair *site.Pair) {
	start := pair.Start
	if scheme := in.WordAt(start); schemes.Has(in, scheme) && int(in.Words[scheme].Start) == start &&
		in.Byte(int(in.Words[scheme].End)) == ' ' {
		findAuthorization(in, pair)
		return
	}
	limit := judged(in, pair)
	end := trimDots(in, skip(credential, in.S[:limit], start))
	if pair.Closed && end < limit && in.S[end] == ' ' {
		// Base64 in a query has had its plus signs read as spaces.
		if end = skip(spacedBase64, in.S[:limit], start); strings.Count(in.S[start:end], " ") > 1+(end-start)/12 {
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
	if !pair.Closed && in.Byte(end) == '{' && only(member, value) {
		return // a type, whose fields follow
	}
	if (isGenerated(pair.Key, value) || isSetting(in, pair, value)) && !isStandIn(in, start, end) &&
		(pair.Closed || !isCode(in, start, bareEnd(in, start, limit))) {
		if !pair.Closed {
			end = trimDots(in, skip(credential, in.S[:pair.End], end))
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
	variable := pair.Mark == '=' && in.IsUpper(max(0, skipBack(assigning, in.S, pair.Start, len(` = "`))-1))
	if isUUID(value) {
		return variable
	}
	literal := pair.Closed && pair.Mark != '=' && pair.Start+len(value) == pair.End || variable && in.Byte(pair.Start-1) == '='
	return literal && pair.Key.Cues.Has(tokenKey) && len(value) >= shortestMadeUp && only(phrase, value) &&
		!strings.Contains(value, ".") && !isObjectID(value) && !only(constant, value)
}

func isGenerated(key hint.Key, value string) bool {
	const shortestVague, shortestNumber = 12, 16
	switch {
	case strings.HasPrefix(strings.TrimPrefix(value, "-"), "0x") && (len(value) <= len("-0x")+16 || len(value) == len("0x")+40):
		return false // a constant, a pointer or a contract
	case len(value) >= len("2006-01-02") && value[4] == '-' && value[7] == '-' && only(numeric, value[:len("2006-01-02")]):
		return false
	case key.Cues.Has(vendor) && only(decimal, value):
		return len(value) >= shortestNumber
	case key.Cues.Has(vendor) && key.Has(hint.Credential):
	case key.Cues.Has(vagueKey) && !key.Cues.Has(tokenKey):
		return len(value) >= shortestVague && !isUUID(value) && !isObjectID(value) && !isPath(value) && looksRandom(value)
	case !key.Has(hint.Credential):
		return len(value) >= shortestVague && !isPath(value) && (looksRandom(value) || mayBeRandom(value))
	}
	if isObjectID(value) {
		return false
	}
	return looksRandom(value) || mayBeRandom(value) || only(decimal, value) && len(value) >= shortestNumber ||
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
	if dot := strings.LastIndexByte(value, '.'); dot > 0 && len(value)-dot <= longestExtension && only(lowerWords, value[dot+1:]) {
		return true
	}
	head := skip(pathWord, value, 0)
	return head >= 3 && head < len(value) && oneOf(value[head], ":/") || strings.HasPrefix(value, "sha256")
}

var pathWord = alphabet(minuscule + "_-")

// idPrefixes start the ids that APIs give their objects, which are no secrets.
var idPrefixes = strings.Fields(`req request call chatcmpl cmpl msg resp toolu srvtoolu run thread asst file batch step trace span evt event
	org proj user usr cus ord order txn sub inv acct job task item conv rs fc ch pi price prod adk gen`)

func isObjectID(value string) bool {
	prefix := skip(base62, value, 0)
	return prefix < len(value) && oneOf(value[prefix], "_-") && slices.Contains(idPrefixes, value[:prefix])
}
