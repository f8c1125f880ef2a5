package secret

import (
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	markupRule = site.NewRule(Entity, "secret-in-code", 0.8, site.RestOfLine)
	bearerRule = site.NewRule(Entity, "bearer-token", 0.85, 1)
	nearRule   = site.NewRule(Entity, "random-near-keyword", 0.7, 5)

	passwordWords = []string{
		"password", "passwd", "pwd", "pw", "passphrase", "passcode", "setpassword", "withpassword", "cleartextpassword", "requirepass", "identified by", "pass is",
		"passwort", "kennwort", "mot de passe", "mdp", "contraseña", "contrasena", "clave", "senha", "palavra-passe", "wachtwoord",
		"adgangskode", "kodeord", "lösenord", "lösenordet", "密码", "密碼", "口令", "비밀번호", "비번", "패스워드", "암호",
		"пароль", "hasło", "haslo", "heslo", "şifre", "şifrem", "şifresi", "salasana", "passord", "jelszó", "kata sandi", "mật khẩu", "パスワード",
		"seed phrase", "recovery phrase", "wifi key", "wpa key", "storepass", "keypass",
	}
	tokenWords = []string{
		"secret", "token", "credential", "credentials", "api key", "apikey", "access key", "secret key", "private key", "license key",
		"licence key", "auth key", "signing key", "encryption key", "subscription key", "accesstoken", "authtoken", "clientsecret", "secretkey",
		"schlüssel", "clé", "jeton", "chave", "sleutel", "nøgle", "nyckel", "密钥", "秘钥", "令牌", "토큰", "api 키",
	}

	password = hint.NewTextCue(passwordWords...)
	code     = hint.NewTextCue("pin", "otp", "cvv", "cvc", "passcode", "security code", "verification code", "one-time code", "2fa code",
		"csc", "cvv2", "access code", "door code", "gate code", "alarm code", "login code", "sms code", "authentication code", "mfa code",
		"recovery code", "backup code", "bestätigungscode", "code de vérification", "código de verificación", "código de verificação", "認証コード", "確認コード",
		"code secret", "暗証番号", "geheimzahl", "pincode", "pinkode", "pinkod", "验证码", "인증번호")
	keyword = hint.NewTextCue(slices.Concat(passwordWords, tokenWords)...)
	// bareCode is as often an error's or a postal one.
	bareCode = hint.NewTextCue("code is")
	// shortToken is a word in the tokens that may have no long run.
	shortToken = hint.NewTextCue("xoxa", "xoxr", "atlasv1", "acc", "pscale", "sg")
	bareKey    = hint.NewTextCue("key")
	bearer     = hint.NewTextCue("bearer")
	vendor     = hint.NewCue(strings.Fields(vendorNames)...)
)

var allCues = hint.CuesOf(keyword, code, bearer, command, vendor, shortToken, login, manifest, webhook, oracleDSN, cryptScheme, putty,
	loginPair, resetLink, bareCode, pipedTo, connect, sign)

// AtMention looks for the secret that a cue announces.
func AtMention(in *site.Input, mention *hint.Mention) {
	switch cues := mention.Cues; {
	case !cues.Overlaps(allCues), cues.Has(loginPair) && findAfterLogin(in, mention):
	case cues.Has(resetLink):
		findResetToken(in, mention.End)
	case cues.Has(pipedTo):
		findPiped(in, mention.Start)
	case cues.Has(bareCode):
		findOneTimeCode(in, mention)
	case cues.Has(keyword) || cues.Has(code):
		if cues.Has(armour) {
			findPrivateKey(in, mention)
		}
		if !claimed(in, mention.Start) && !wasUnwrapped(in, mention) && !findInSyntax(in, mention) && !findInNextField(in, mention) {
			findInProse(in, mention)
		}
		if cues.Has(code) {
			findCodeInReply(in, mention)
		}
	case cues.Has(bearer):
		findBearer(in, mention.End)
	case cues.Has(command):
		findInCommand(in, mention)
	case cues.Has(vendor):
		findAfterVendor(in, mention.End)
	case cues.Has(shortToken):
		findPrefixed(in, mention.Start, mention.Start, mention.End)
		if in.Byte(mention.Start-1) == '.' {
			matchShapes(in, skipBack(shapeLead, in.S, mention.Start, maxLead))
		}
	case cues.Has(login), cues.Has(connect), cues.Has(sign):
		findInCall(in, mention)
		findAuthCommand(in, mention)
	case cues.Has(manifest):
		findInManifest(in, mention)
	case cues.Has(webhook):
		findWebhook(in, mention.End)
	case cues.Has(oracleDSN):
		findOracle(in, mention.End)
	case cues.Has(cryptScheme):
		findPasswordHash(in, mention)
	case cues.Has(putty):
		findPuTTY(in, mention.End)
	}
}

// wasUnwrapped is true of the keyword in password=Some("x"), whose value AtPair has read.
func wasUnwrapped(in *site.Input, mention *hint.Mention) bool {
	later := in.PairsFrom(mention.End + len(` = "x`))
	return len(later) > 0 && later[0].Closed && later[0].Mark != 0 && later[0].KeyStart <= mention.Start && later[0].Key.Has(hint.Secret) &&
		brackets.HasAny(in.S[mention.End:later[0].Start])
}

var (
	typeNames  = site.NewWords("str string text bytes")
	setters    = site.NewWords("put set option setproperty property setdefault")
	typing     = site.NewWords("fill type send_keys sendkeys")
	callMarks  = scan.SetOf(quotes + " ,(=![]:|?")
	whiteSpace = scan.SetOf(blanks)
	yamlGap    = scan.SetOf(blanks + quotes + ",")
)

// findInSyntax finds the values that no : or = ties to their key, and reports whether the keyword is a part of syntax.
func findInSyntax(in *site.Input, mention *hint.Mention) bool {
	const longestName, shortestToken = 48, 8
	name, pos := skipBack(dotted, in.S, mention.Start, longestName), mention.End
	// Only a password may be any word.
	take := func(rule *site.Rule, start, end int, certain bool) {
		value := in.S[start:end]
		fits := looksChosen(value) && (mention.Cues.Has(password) || len(value) >= shortestToken && !isObjectID(value)) ||
			certain && (mention.Cues.Has(password) || decimal.HasAll(value) && len(value) > 3)
		if fits && isSecretLiteral(in, start, end) && !terms.Spells(in, start, end) {
			in.Add(rule, start, end)
		}
	}
	s := near(in, pos)
	if in.S[name] == '-' && endsArgument(in, pos) && !in.IsWord(name-1) { // --password x
		start, end := argument(in, pos)
		if in.Byte(pos) != ' ' && (in.Byte(name-2) == '(' || whiteSpace.HasAny(in.S[start:end])) {
			return true // option('--password', 'its help')
		}
		if start < end && in.S[start] != '-' && !constant.HasAll(strings.Trim(in.S[start:end], digits)+"_") || looksChosen(in.S[start:end]) {
			take(commandRule, start, end, !describes(in, start, end) && in.Byte(pos+1) != ' ' && !sentenceWords.Spells(in, start, end))
		}
		return true
	}
	if label := yamlGap.Skip(s, pos); label > pos && (strings.HasPrefix(s[label:], "value=") || strings.HasPrefix(s[label:], "value:")) {
		start, end := argument(in, label+len("value=")) // name: DB_PASSWORD, value: x
		take(markupRule, start, end, true)
		return true
	}
	if body, ok := strings.CutPrefix(s[pos:], "\"\r\n\r\n"); ok && hasSuffix(in.Lower[:name], `name="`) { // a multipart form's field
		take(markupRule, len(s)-len(body), lineBreaks.Next(s, len(s)-len(body)), true)
		return true
	}
	if body, ok := strings.CutPrefix(s[pos:], `">`); ok && hasSuffix(in.Lower[:name], ` name="`) { // <parameter name="password">x</parameter>
		if value, _, closed := strings.Cut(body, "</"); closed && !whiteSpace.HasAny(value) && !strings.HasPrefix(value, "<") {
			take(markupRule, len(s)-len(body), len(s)-len(body)+len(value), true)
		}
		return true
	}
	if call, ok := strings.CutPrefix(strings.TrimPrefix(s[min(pos+1, len(s)):], " }"), ")."); ok {
		if method := len(s) - len(call); typing.Spells(in, method, snake.Skip(s, method)) {
			pos = snake.Skip(s, method) // getByLabel("Password").fill("x"), getByRole("textbox", { name: "Password" }).fill("x")
		}
	}
	if in.IsUpper(mention.End-1) && strings.HasPrefix(s[pos:], " FOR '") { // SET PASSWORD FOR 'user'@'host' = 'x'
		pos = symbolic.Skip(s, pos+len(" FOR "))
	} else if hasPrefix(in.Lower[pos:], " by '") { // IDENTIFIED WITH mysql_native_password BY 'x'
		pos += len(" by")
	}
	// PASSWORD 'x', define('DB_PASSWORD', 'x'), setPassword("x"), password: str = "x"
	open := callMarks.Skip(s, pos)
	if typeEnd := base62.Skip(s, open); typeNames.Spells(in, open, typeEnd) && strings.HasPrefix(s[typeEnd:], " = ") {
		pos, open = typeEnd, callMarks.Skip(s, typeEnd)
	}
	if scan.OneOf(in.Byte(open), "\r\n") && strings.HasSuffix(s[pos:open], "=") { // a formatter moved the value to the next line
		open = min(len(s), whiteSpace.Skip(s, open)+1)
	}
	for quote := pos + 1; quote < open; quote++ {
		if start, end, ok := quoted(in, quote); ok && scan.OneOf(s[quote], quotes) {
			between := strings.TrimSpace(s[pos:quote])
			if between == "" && hasPrefix(in.Lower[mention.Start:], "secret ") && isDashedName(s[start:end]) {
				return true // secret "default-token-8xk2m" not found
			}
			take(markupRule, start, end, assigns(in, mention, name, between, start, end))
			return true
		}
	}
	return false
}

// assigns reports whether what stands between a keyword, in the name at name, and the
// string from start to end leaves no doubt that the string is its value.
func assigns(in *site.Input, mention *hint.Mention, name int, between string, start, end int) bool {
	switch before := in.Byte(mention.Start - 1); between {
	case "=":
		return true
	case "": // SQL
		return in.IsUpper(mention.End-1) || in.S[start-1] == '\'' && scan.OneOf(in.Byte(end+1), ";\x00")
	case "(": // setPassword, set_password, or a builder's method, whose argument is no prompt
		return mention.End-mention.Start > len("password") || before == '_' && setters.Has(in, in.WordAt(mention.Start)-1) ||
			before == '.' && base62.HasAll(in.S[start:end])
	case `",`, "',": // put("password", "x")
		return in.Byte(name-2) == '(' && scan.IsLetter(in.Byte(name-3)) && setters.Has(in, in.WordAt(name-2)) && in.Byte(end+1) == ')'
	}
	return false
}

func findBearer(in *site.Input, pos int) {
	const shortest = 12
	if in.Byte(pos) != ' ' || claimed(in, pos+1) {
		return
	}
	start := pos + 1
	end := trimDots(in, opaque.Skip(near(in, start), start))
	value := strings.TrimRight(in.S[start:end], "=")
	if end-start >= shortest && !strings.Contains(value, "=") && (looksRandom(value) || countDigits(value) > 3) &&
		!isStandIn(in, start, end) {
		in.Add(bearerRule, start, trimDots(in, credential.Skip(in.S, end)))
	}
}
