package hint

var (
	secretWords = words(`pwd pw pass passcode pin cvv cvc otp totp mnemonic kennwort contraseña contrasena senha wachtwoord
		motdepasse lösenord adgangskode`)
	secretEndings = []string{
		"password", "passwords", "passwd", "passphrase", "passwort", "secret", "apikey", "accesskey", "secretkey", "privatekey",
		"密码", "密碼", "密钥", "비밀번호", "パスワード",
	}
	secretKeyKinds = words(`api access secret private signing encryption master license licence auth client app account
		subscription ssh shared admin service consumer`)
	secretTokenKinds = words(`api access refresh auth authentication id bearer session secret private security bot oauth`)
	// These tokens are a model's, or a place in a list.
	otherTokens     = words(`next page continuation cursor sync idempotency cancellation max new stop eos bos pad first per`)
	credentialWords = words(`key keys credential credentials creds auth jwt bearer sig signature sessionid sid secrets`)
)

func ofSecret(last, before string) Hint {
	switch {
	case last == "authorization":
		return Authorization
	case last == "cookie" || last == "cookies":
		return Cookie
	case secretWords[last], hasSuffix(last, secretEndings...),
		last == "key" && secretKeyKinds[before], last == "token" && secretTokenKinds[before]:
		return Secret
	case credentialWords[last], hasSuffix(last, "token") && !otherTokens[before]:
		return Credential
	}
	return 0
}
