package secret

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// noValue holds what programs, schemas and forms write where a secret would be.
var noValue = site.NewWords(`null nil none undefined nan true false yes no on off n/a na empty blank unset missing unknown required optional
	redacted hidden masked filtered removed omitted scrubbed censored encrypted hashed provided present set enabled disabled ok
	valid invalid expired incorrect wrong error failed passed skipped eof todo tbd placeholder auto include omit same-origin
	str string int integer bool boolean bytes byte text varchar char number object any array list dict secretstr secretstring
	value val data input self this new async await read write function func lambda not void var let const bearer basic token options
	header query cookie path secrets`)

var (
	// secretNouns end the names of variables and placeholders for secrets.
	secretNouns = []string{"password", "passwd", "passphrase", "pass", "pwd", "pw", "secret", "token", "key", "credentials", "creds", "here"}
	// askingWords start placeholders in documentation.
	askingWords = []string{"your", "insert", "enter", "replace", "paste", "put", "add"}
	// references start the name of a place where a secret is kept.
	references = []string{"arn:", "vault:", "env:", "file:", "secretref:", "projects/", "os.environ/", "~/", "./", "../", "c:\\"}

	identifier = scan.SetOf(letters + "_")
	phrase     = scan.SetOf(letters + "_-. ")
	maskStarts = scan.NewSet("*.xX", true)
	masked     = scan.SetOf(digits + letters + "_-.*@")
	constant   = scan.SetOf(capitals + digits + "_")
	template   = scan.SetOf(digits + letters + "_-.:|/! ()[]{}<>'\"$")
)

// isStandIn reports whether the value from start to end, quoted or not, stands
// in for a secret: it is masked, a placeholder, or says where the secret is.
func isStandIn(in *site.Input, start, end int) bool {
	end = min(end, start+window)
	value, lower := in.S[start:end], in.Lower[start:end]
	if value == "" || noValue.Spells(in, start, end) || isMasked(value) || isColumnType(lower) || isCastParameter(value) {
		return true
	}
	if isScrambled(value) && !strings.Contains(value, "://") {
		return false
	}
	if isTemplate(value) || asksForSecret(value, lower) || strings.HasPrefix(value, "required|") {
		return true
	}
	for _, prefix := range references {
		if lower[0] == prefix[0] && hasPrefix(lower, prefix) {
			return true
		}
	}
	if scheme := base62.Skip(value, 0); strings.HasPrefix(value[scheme:], "://") {
		return true // the rules for URLs find what is secret in it
	}
	if value[0] == '/' && !strings.ContainsAny(value, "+=") &&
		(isPath(value[1:]) || !looksRandom(value) && !mayBeBase64(value)) {
		return true
	}
	if !phrase.HasAll(value) {
		return false
	}
	if !endsInSecretNoun(lower) {
		return false
	}
	for _, word := range askingWords {
		// The short ones also start names: addison_pass.
		if rest := bytes.TrimPrefix(lower, []byte("sk-")); hasPrefix(rest, word) && (len(word) > len("add") || !isLower(in.Byte(end-len(rest)+len(word)))) {
			return true
		}
	}
	return constant.HasAll(value) && strings.Contains(value, "_") // OPENAI_API_KEY
}

// hasDollarForS tells the password $uperman from a variable, which is named for what it holds.
func hasDollarForS(in *site.Input, start, end int) bool {
	const shortest, longest = len("$hadow"), 16
	if end-start < shortest || end-start > longest || in.S[start] != '$' {
		return false
	}
	word := in.S[start+1 : end]
	return lowerWords.HasAll(word) && odds("s"+word) < odds(word) && !endsInSecretNoun(in.Lower[start:end]) && !noValue.Spells(in, start+1, end)
}

// isColumnType is true of VARCHAR(255), in a table's schema.
func isColumnType(lower []byte) bool {
	kind, size, _ := bytes.Cut(lower, []byte("("))
	return len(kind) <= len("nvarchar") && hasSuffix(kind, "char") && hasSuffix(size, ")") && decimal.HasAll(string(size[:len(size)-1]))
}

// isCastParameter is true of PostgreSQL's $1::VARCHAR.
func isCastParameter(value string) bool {
	end := decimal.Skip(value, 1)
	return value[0] == '$' && end > 1 && strings.HasPrefix(value[end:], "::") && identifier.HasAll(value[end+len("::"):])
}

// asksForSecret is true of ghp_your_token, YourPassword and auth-token-here.
func asksForSecret(value string, lower []byte) bool {
	if !dotted.HasAll(value) && !phrase.HasAll(value) {
		return false
	}
	if at := bytes.Index(lower, []byte("your")); at >= 0 && at+len("your") < len(value) && !isLower(value[at+len("your")]) &&
		(at == 0 || nameJoints.Has(value[at-1])) {
		return phrase.HasAll(value) || nameJoints.Has(value[at+len("your")]) && endsInSecretNoun(bytes.TrimRight(lower, digits+"_-"))
	}
	name, ok := bytes.CutSuffix(lower, []byte("here"))
	return ok && len(name) > 1 && nameJoints.Has(name[len(name)-1]) && endsInSecretNoun(name[:len(name)-1])
}

var (
	resourceKey  = hint.NewCue().InKeys("secret")
	resourceName = scan.SetOf(minuscule + digits + "-./")
	// resourceKinds end the names that people give to Kubernetes secrets, and to no password.
	resourceKinds = strings.Fields("tls ssl cert certs certificate ca credentials creds config dockercfg regcred registry pull secrets")
)

// isResourceName is true of my-app-tls, the name under which a secret is kept.
func isResourceName(value string) bool {
	value = strings.TrimRight(value, ",;.:)]}"+quotes)
	dash := strings.LastIndexByte(value, '-')
	return dash > 0 && slices.Contains(resourceKinds, value[dash+1:]) && resourceName.HasAll(value) && !looksRandom(value)
}

// isDashedName is true of words in lower case with dashes between them, of which only the last may be generated.
func isDashedName(value string) bool {
	const longestSuffix = len("-8xk2m9")
	dash := strings.LastIndexByte(value, '-')
	return dash > 0 && len(value)-dash <= longestSuffix && resourceName.HasAll(value) && !hasDigit(value[:dash])
}

func hasPrefix(b []byte, prefix string) bool {
	return len(b) >= len(prefix) && string(b[:len(prefix)]) == prefix
}
func hasSuffix(b []byte, suffix string) bool {
	return len(b) >= len(suffix) && b[len(b)-1] == suffix[len(suffix)-1] && string(b[len(b)-len(suffix):]) == suffix
}

func endsInSecretNoun(lower []byte) bool {
	for _, noun := range secretNouns {
		if hasSuffix(lower, noun) {
			return true
		}
	}
	return false
}

// isMasked is true of ****, and of sk-...a1b2, which shows only enough to tell keys apart.
func isMasked(value string) bool {
	const shown = 16
	if isFiller(value) && !decimal.HasAll(value) || value[0] >= utf8.RuneSelf && strings.Trim(value, "•●…") == "" {
		return true
	}
	if !maskStarts.HasAny(value) || isScrambled(value) && !masked.HasAll(value) {
		return false
	}
	for _, mask := range []string{"***", "...", "…", "xxxxxx", "XXXXXX"} {
		if first := strings.Index(value, mask); first >= 0 && first+len(value)-strings.LastIndex(value, mask)-len(mask) <= shown {
			return true
		}
	}
	return false
}

// isTemplate is true of ${VAR}, $VAR, %VAR%, %s, {name}, {{ name }}, <name> and [name].
func isTemplate(value string) bool {
	first, rest := value[0], value[1:]
	if rest == "" {
		return !scan.IsAlnum(first)
	}
	switch last := value[len(value)-1]; first {
	case '$', '#':
		name := strings.TrimPrefix(rest, "env:")
		return rest[0] == '{' || first == '$' && (rest[0] == '(' || identifier.HasAll(name) && !looksRandom(name) ||
			constant.HasAll(name) && !looksRandom(name))
	case '%':
		return rest[0] == '(' || len(rest) <= 2 && scan.IsLetter(last) || strings.Trim(value, "%s:") == "" ||
			last == '%' && snake.HasAll(rest[:len(rest)-1])
	case '{', '<', '[', '(':
		return rest[0] == first || rest[0] == '%' || scan.OneOf(last, "}>])") && template.HasAll(rest) && !looksRandom(rest)
	}
	return false
}

// sentenceWords mark a value with spaces as a message or a label rather than a passphrase.
var sentenceWords = site.NewWords(`password passwords passphrase key token secret field required must should cannot invalid incorrect please
	enter your not characters used provided missing too blank passwort passe contraseña senha wachtwoord adgangskode lösenord`)

func isSentence(in *site.Input, start, end int) bool {
	end = min(end, start+window)
	if !strings.Contains(in.S[start:end], " ") || looksRandom(in.S[start:end]) {
		return false
	}
	for i := max(0, in.WordAt(start)); i < len(in.Words) && int(in.Words[i].Start) < end; i++ {
		if int(in.Words[i].Start) >= start && sentenceWords.Has(in, i) && in.Byte(int(in.Words[i].End)) != '-' {
			return isUpper(in.S[start]) || i > in.WordAt(start) && !possessives.Has(in, in.WordAt(start)) || i == in.WordAt(start)
		}
	}
	return false
}

var (
	plainWord     = scan.NewSet(letters+"-_.'/", true)
	chosenSymbols = scan.SetOf("!@#$%^&*+")
	nameJoints    = scan.SetOf("_-./")
	sigils        = scan.SetOf("&*!@$:([{<\\")
)

func isCased(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) }

// looksChosen reports whether a value looks like a password even with little
// to announce it: it is random, or mixes letters with digits or symbols.
func looksChosen(value string) bool {
	const shortest = 6
	for value = value[:min(len(value), window)]; len(value) >= shortest && scan.OneOf(value[len(value)-1], "!?"); {
		value = value[:len(value)-1]
	}
	if len(value) < shortest || whiteSpace.HasAny(value) {
		return false
	}
	if !strings.ContainsFunc(value, isCased) {
		return !hasDigit(value) && isScrambled(value) && !isFiller(value)
	}
	if count, unit, ok := strings.Cut(value, "-"); ok && decimal.HasAll(count) && plainWord.HasAll(unit) {
		return false // 12-character
	}
	return hasDigit(value) || chosenSymbols.HasAny(value) || isScrambled(value) ||
		!nameJoints.HasAny(value) && (looksRandom(value) || odds(value) >= generatedName)
}
