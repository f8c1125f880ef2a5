package hint

import "strings"

var (
	secretWords = words(`pwd pw passcode cvv cvc otp totp mnemonic psk kennwort contraseña contrasena senha wachtwoord
		motdepasse lösenord losenord adgangskode kodeord dbpass dbpwd userpass requirepass accesstoken authtoken apitoken
		refreshtoken 口令 비번 패스워드`)
	secretEndings = endings(`password passwords passwd passphrase passwort secret apikey accesskey secretkey privatekey
		authkey appkey masterkey licensekey signingkey
		密码 密碼 密钥 秘钥 비밀번호 パスワード`)
	tokenEndings = endings("token key")
	headers      = words("authorization")
	cookies      = words("cookie cookies")
	hashed       = words("password passwd pwd")
	// variants follow a secret's name to say which one it is: DB_PASSWORD_PROD, password_new.
	variants = words("prod production staging stage dev development test qa uat sandbox live local new old current plain plaintext again")
	// secretKinds lists, for a word that has other uses, the words before it that make it a secret.
	secretKinds = kinds(map[string]list{
		"key": words(`api access secret private signing encryption master license licence auth client app application account
			subscription ssh shared admin consumer hmac aes functions password oauth`),
		"keys":   words("api"),
		"token":  words("api access refresh auth authentication authorization id bearer session secret private security bot oauth"),
		"phrase": words("pass seed recovery secret"),
		"passe":  words("de palavra"),
		"hash":   hashed, "digest": hashed,
		"code":    words("pass security recovery backup verification sms mfa fa"),
		"auth":    words("basic redis"),
		"answer":  words("security secret"),
		"base":    words("key"),
		"confirm": words("password"), "confirmation": words("password"),
	})
	// otherKinds lists, for a word that is often a secret, the words before it that make it none.
	otherKinds = kinds(map[string]list{
		"pass": words(`first second third last next single multi one two render compiler forward backward low high band boarding
			season day test tests must should did all num total per by`),
		"pin": words("gpio led input output map cs clock data reset version"),
		"token": words(`next page pagination continuation cursor sync idempotency cancellation max new stop eos bos pad unk sep cls mask
			first last per start end unexpected resume key progress delta`),
		"key": words(`public pub cache primary foreign partition sort row range hash object idempotency routing lock map index group
			message record dedup unique storage s file issue project span trace attribute flag host site publishable websocket socket crew task
			thread run doc document chunk item image blob entity checkpoint change`),
		"signature": words("thought function method type"),
	})
	// flagWords make a key say whether there is a secret, or ask for one: has_password, forgot_password.
	flagWords       = words("has is use show hide require requires need needs forgot allow enable remember")
	credentialWords = words(`key keys api access credential credentials creds auth jwt bearer sig signature hmac secrets sessionid jsessionid
		phpsessid sessid csrf xsrf assertion verifier salt pepper appid clave chave 令牌 토큰`)
	credentialKinds = kinds(map[string]list{
		"code": words("auth authorization device"), "sid": words("connect"), "session": words("gitlab laravel"), "data": words("key"),
		"team": words("honeycomb"),
	})
)

func ofSecret(last, before word) Hint {
	switch {
	case variants.has(last) && before.text != "" && before.text != "pass" && before.text != "pin":
		return ofSecret(before, word{}) & (Secret | Credential)
	case last.text == "secret" && before.text == "existing": // mostly Helm's name of one
		return Credential
	case headers.has(last), last.text == "header" && (before.text == "auth" || before.text == "authorization"):
		return Authorization
	case cookies.has(last):
		return Cookie
	case otherKinds.has(before, last), strings.HasSuffix(last.text, "key") && otherKinds.befores["key"].has(wordOf(strings.TrimSuffix(last.text, "key"))),
		flagWords.has(before) && last.text != "token":
		return 0
	case secretWords.has(last), last.text == "pass", last.text == "pin", secretEndings.has(last), secretKinds.has(before, last):
		return Secret
	case credentialWords.has(last), tokenEndings.has(last), credentialKinds.has(before, last):
		return Credential
	case last.text == "code" && before.text == "": // OAuth's, or a part of something else
		return Credential | Part
	}
	return 0
}
