package secret_test

import (
	"encoding/base64"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/scrim/scrim/redactor/internal/detect/detecttest"
	"github.com/scrim/scrim/redactor/internal/secret"
)

var generated = regexp.MustCompile(`‹([a-z]+)(\d*)›`)

// check fills in ‹any40›, ‹hex32›, ‹num10›, ‹uuid›, ‹jwt› and ‹key›, so that no secret stands in this file.
func check(t *testing.T, examples ...string) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(alphabet string, n int) string {
		text := make([]byte, n)
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(text)
	}
	const hex, letters = "0123456789abcdef", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	encode := func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }
	for _, example := range examples {
		detecttest.Check(t, "SECRET", generated.ReplaceAllStringFunc(example, func(mark string) string {
			parts := generated.FindStringSubmatch(mark)
			n, _ := strconv.Atoi(parts[2])
			switch parts[1] {
			case "hex":
				return draw(hex, n)
			case "num":
				return draw("123456789", n)
			case "uuid":
				return strings.Join([]string{draw(hex, 8), draw(hex, 4), draw(hex, 4), draw(hex, 4), draw(hex, 12)}, "-")
			case "jwt":
				return encode(`{"alg":"HS256"}`) + "." + encode(`{"sub":"1234"}`) + "." + draw(letters+"-_", 43)
			case "key":
				return "PRIVATE KEY-----"
			}
			return draw(letters+"0123456789", n-1) + draw("0123456789", 1)
		}))
	}
}

func TestEveryFormat(t *testing.T) {
	for _, token := range secret.Samples(rand.New(rand.NewPCG(3, 4))) {
		for _, around := range []string{"%", "use %, then", "x=%&y=1", `"%"`, "It is %.", "用%吧", "(%)", "MY_%", "/v1/%"} {
			check(t, strings.Replace(around, "%", "«"+token+"»", 1))
		}
	}
}

func TestTokens(t *testing.T) {
	check(t,
		"got «‹jwt›».", "id_token_hint=«‹jwt›»&x=1",
		"«SG.‹any22›.‹any43›», sent", "«dp.st.dev.‹any43›»", "«pat‹any14›.‹hex64›»", "«‹any14›.atlasv1.‹any67›»",
		"https://api.telegram.org/bot«‹num10›:AA‹any33›»/getMe", "«‹num15›|‹any27›»", "«‹hex32›-us14»", "«abc8Q~‹any34›»",
		"«M‹any25›.‹any6›.‹any38›»",
		"post to https://hooks.slack.com/services/«T‹any8›/B‹any10›/‹any24›» now",
		"https://discord.com/api/webhooks/«‹num18›/‹any68›»",

		"docs/risk-assessment-for-quarterly-planning", // sk- inside a word
		"pip install sk-learn-pipeline-helpers",       // words after a prefix
		"sk-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",         // filler
		"s.ReadConfigurationFromDisk",                 // a method
		"npm_config_registry hf_hub_download_timeout", // variables
		"commit ‹hex40› trace ‹hex32› ‹uuid›",         // hashes and ids
		"call_‹any24› chatcmpl-‹any29› req_‹hex32›",   // ids of a model's API
		"pk_live_‹any24›",                             // meant to be published
	)
}

func TestPrivateKeys(t *testing.T) {
	check(t,
		"key:\n«-----BEGIN RSA ‹key›\n‹any64›\n‹any20›==\n-----END RSA ‹key›»\ndone",
		"«-----BEGIN ‹key› ‹any64› ‹any64› -----END ‹key›» next",
		"«-----BEGIN OPENSSH ‹key›\r\n‹any70›\r\n‹any9›»",
		"«-----BEGIN EC ‹key›\n‹any64›»\nWhy does it fail?",
		"«-----BEGIN RSA ‹key›\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,‹hex32›\n\n‹any64›\n-----END RSA ‹key›»",
		"«-----BEGIN PGP PRIVATE"+" KEY BLOCK-----\n\n‹any64›\n=‹any4›\n-----END PGP PRIVATE"+" KEY BLOCK-----»",
		"tail:\n«‹any64›\n‹any12›\n-----END ‹key›»",
		"Private-Lines: 2\n«‹any64›\n‹any40›»\nnext: 1",

		"the file starts with -----BEGIN RSA ‹key› and ends with -----END RSA ‹key›", // no key in it
		"-----BEGIN CERTIFICATE-----\n‹any64›\n-----END CERTIFICATE-----",            // public
	)
}

func TestURLs(t *testing.T) {
	check(t,
		"postgresql://reports:«‹any14›»@db.example.com:5432/ledger", "mysql://loader:«ab@cd1»@db.example.net:3306/stock timed out",
		"sqlserver://etl:«5v#!O5/1»@sql.example.com", "redis://:«swordfish»@cache:6379, mail ann@example.com",
		"https://«‹hex40›»@git.example.com/repo", "app:«swordfish»@tcp(db:3306)/shop", "jdbc:oracle:thin:scott/«tiger»@db:1521",
		"Server=db;User Id=sa;Password=«Sw0rd!fish»;Encrypt=true", "AccountName=a;AccountKey=«‹any86›==»;EndpointSuffix=x",
		"https://b.example.com/o?X-Amz-Expires=60&X-Amz-Signature=«‹hex64›»&x=1", "sig⇒«‹any43›=»",

		"https://example.com:8080/users/@ann",       // a port
		"ssh://git@example.com:22/repo",             // no password
		"postgres://app:${DB_PASSWORD}@db/shop",     // a variable
		"postgres://app:***@db/shop",                // masked
		"docker pull app:v1.2.3@sha256:‹hex64›",     // a digest
		"http://[::1]:80/@x mailto:ann@example.com", // no user
	)
}

func TestHeaders(t *testing.T) {
	check(t,
		"Authorization: Basic «‹any35›=»\nAccept: text/csv", `curl -H "Authorization: Bearer «‹any40›»" https://example.com`,
		"authorization⇒Bearer «swordfish»", "authorization⇒«‹hex32›»",
		"Proxy-Authorization: Custom «‹any30›».", "sent Bearer «‹any30›», got 401",
		`Authorization: Digest username="ann", nonce="abc", response="«‹hex32›»"`,
		"authorization⇒AWS4-HMAC-SHA256 Credential=«AKIA"+"Q7ZX4KJ2M5WB3NVC/20240101/s3», SignedHeaders=host;x-amz-date, Signature=«‹hex64›»",
		"Cookie: theme=dark; sid=«‹any24›»; csrf=«‹hex16›»\nHost: x",
		"set-cookie⇒sid=«‹any24›»; Path=/account; Expires=Wed, 21 Oct 2026 07:28:00 GMT; HttpOnly",

		"Authorization: Bearer <token>", "Authorization: Bearer $TOKEN", `"Authorization": f"Bearer {key}"`, // placeholders
		`"Authorization": "Bearer " + token`,                            // code
		"Authorization: required for all calls", "Bearer tokens expire", // prose
		"cookie: chocolate chip", "skip the cookie banner",
	)
}

func TestKeys(t *testing.T) {
	check(t,
		"password⇒«swordfish»", `password⇒«a"b c»`, "_auth_prefix_vaf_X-API-Key⇒«‹any32›»", "clientSecret⇒«‹any28›»",
		"pin⇒«4821»", "cvv⇒«123»", "token⇒«‹uuid›»", "key⇒«‹hex32›»", "passphrase⇒«correct horse battery staple»",
		"MAIL_PASSWORD=«‹any18›»\nPORT=1", "POSTGRES_PASSWORD=«postgres»", "DB_PASS=«mysecretpassword»", `echo "PASSWORD=«a1b2c3»" > .env`,
		"broker_password=«qw+/tT4t» broker_port=9093", "client_secret=«‹any30›» refresh_token=«‹any30›» scope=read",
		"password: «swordfish»\nuser: ann", "password = «swordfish»", "User(name=ann, password=«hunter2»)", "Password: «P@ss(w0rd»",
		"f(api_key='«‹any20›»', max_tokens=512)", `:password => "«swordfish»"`, `$password = '«swordfish»';`, `password := "«swordfish»"`,
		`var password string = "«swordfish»"`, `password: str = "«swordfish»"`, `define('DB_PASSWORD', '«hunter22»');`,
		`c.setPassword("«swordfish»")`, "CREATE USER a WITH PASSWORD '«swordfish»';", "CREATE USER a IDENTIFIED BY '«swordfish»';",
		"<password>«swordfish»</password>", `<wsse:Password Type="x">«swordfish»</wsse:Password>`, `<add key="Password" value="«swordfish»" />`,
		"- name: DB_PASSWORD\n  value: «swordfish»", "Password:\n«hunter22»", "mnemonic: «able baker cable delta eagle fable»",
		"login --password «swordfish» --verbose", "run --api-key «‹any20›»", "curl -s -u ann:«swordfish» https://example.com",
		`curl --user "ann:«sword fish»" x`, "mysql -u root -p«swordfish» shop", "sshpass -p '«swordfish»' ssh x", "ENV DB_PASSWORD «hunter22»",
		"<dbPassword>«swordfish»</dbPassword>", "<secret><![CDATA[«a<b>c1»]]></secret>", "{User:ann Password:«swordfish» Port:5432}",
		"password=«ann.smith»", "password=«abc(def)1»", "Password: «Blue Horse 9»\nNext", "Uid=sa;Pwd={«p;w=1»};", "GITHUB_TOKEN=«mymadeuptokenvalue»",
		`get(url, auth=("ann", "«swordfish»"))`, "machine example.com login ann password «swordfish»", "BILLING_KEY=«‹uuid›»",
		"data:\n  user: «YWRtaW4=»\nkind: Secret\nmetadata:\n  name: db", "«AKIA"+"Q7ZX4KJ2M5WB3NVC»,«‹any40›»", "private_key: |\n  «‹any64›\n  ‹any64›»",
		`password: Some("«swordfish»")`, `secret := []byte("«swordfish»")`, "password=Optional[«hunter22»]", `["password"]=> string(9) "«swordfish»"`, "password: «пароль123»",
		`api_keys = ["«‹any24›»", "«‹any24›»"]`, "password =\n  \"«swordfish»\"", "u[password]=«hunter22»&u[x][name]=a", "JWT_SALT=«‹any20›»",
		"form-data; name=\"password\"\r\n\r\n«swordfish»\r\n--b", "curl -b 'sid=«‹any24›»' x", "AUTH default «hunter22»", "(1, '«$2b$12$‹any53›»')",
		"password=«qF7{<uQ9_w,1»", "password=«(mEu7oxK)1»", "my password is «Z(cf84M+sX=z»", "看passphrase: «able baker cable delta»请",
		"token=«rxt2H!o&1p^#i8koi» ok", "token⇒«Z6X[CnUgKM(z»", "PASSWORD=«=sTsl4I$eACk»", "<password>«qt7d><asgkhBw»</password>",
		"Password=«q7&Zx#k9Lm2»;User Id=sa", "token=«q7&Zx#k9Lm2»&page=2", `sh -c "TOKEN=«q7&Zx#k9Lm2»";ls`, "secret=«my-super-secret»",
		"ann:«$6$‹any16›$‹any86›»:19000:0", "hash=«$5$rounds=9000$‹any8›$‹any5›.‹any37›»", "«$y$j9T$‹any22›$‹any43›»",
		"datadog: «‹hex40›»", `init("algolia", "«‹hex32›»")`, "密码:«hunter22»,谢谢",
	)
}

func TestGeneratedPasswordsInEverySyntax(t *testing.T) {
	for _, password := range []string{`k8z9-xJ"?f^Q`, "f6gk8f\x12&6#(b1vy06q9k", "h88&3d7)dht)#&-e%j_", "?^@$+@~#!*%^",
		"Np(rwbiG$ada>dMO", "${K7dlOCnUW?tR>Xe8z", "56?*$J$V3w", "/1r!8#&/ew5ENZ0", "q7&Zx=#k9;Lm2", "bn[Otl^n>-*o"} {
		for _, around := range []string{
			"PASSWORD=%\nB=2", "Password: %", "token=% ok", "<password>%</password>", "my password is % thanks", "run --password % --verbose",
			"mysql -p% shop", "curl -u ann:% x", "postgres://app:%@db.local:5432/shop?user=a@b", "app:%@tcp(db:3306)/shop",
			"Server=db;Password=%;Encrypt=true", "/login?password=%&ssl=true",
		} {
			check(t, strings.Replace(around, "%", "«"+password+"»", 1))
		}
	}
	check(t,
		"PASSWORD='«?~/,%[?kg')^??_,[»", `f(password="«q7&Zx#k9Lm2»","Zq#8k^x")`, `password="«q7&Zx#k9Lm2»",id=Zq81Kp`,
		"token=«2rlow)i87rg» ok", "PASSWORD=«j||Gx8m)%X1Xv`>»:", "my password is `«@Q}dW`:+<^**5+u;{<_!» thanks", "run --password «-#%?^?<?^.@*~» -v",

		`key = fmt.Sprintf("%s+`+"\b"+`x+%s", name)`, "token=items[i].text ok", "token=7,n=3,k=9x ok",
		"NewAuth: tpm2.TPM2BAuth{\n", `token = r'[^\W\d]\w*'`, "(pass *analysis.Pass, is *ast.IfStmt)", // code
		"http://example.com:8080/p/‹any12›?to=ann@example.com", "http://example.com:80?v=‹any6›&to=ann@example.com", // ports
	)
}

func TestNotUnderKeys(t *testing.T) {
	check(t,
		// Code.
		`password = request.form["password"]`, `api_key=os.environ["KEY"]`, "def f(password: str, token: Optional[str] = None):",
		"connect(password=password, token=token)", "Password: cfg.Password,", "self.password = password", "password = getpass()",
		`input("Password: ")`, `url + "?password=" + pw + "&x"`, "password: string;", "secret = user_input", "password := *flagValue",
		`["user", "password", "email"]`, "token = base64.b64encode(raw)", "if password == other:",
		"token = s3Client.getV2Token(id)", "secret = sha256.Sum256(raw)", "password = toUtf8(b64)",
		// Stand-ins.
		"password=${DB_PASSWORD}", "password: {{ vault_password }}", "password=****", "password⇒null", "password=%s", "user_pass = '%s:%s'", "api_key=<your key>",
		"api_key⇒YOUR_API_KEY", "api_key⇒your-api-key-here", "api_key⇒sk-...a1b2", "password⇒[REDACTED]", "password⇒<SECRET>",
		// Places.
		"PWD=/home/ann", "private_key=/etc/ssl/server.key", "secret⇒arn:aws:secretsmanager:eu-west-1:1:secret:db",
		"secret=my-app-tls", "secret⇒prod/db-credentials", "mounting secret: ingress-cert, then", "echo $1$HOME_DIRECTORY_OF_THE_USER",
		"if password==other:", "secret: tpm2.TPM2BAuth{Buffer: b}", "ThinkingBlock(signature='‹any90›', thinking='so')",
		// Counts, flags and ids.
		"MAX_TOKENS=4096 input_tokens=1873", "pass=12 fail=0", "--- PASS: TestLogin (0.01s)", "pin=13", "has_password⇒maybe",
		"next_page_token⇒‹any30›", "cache_key⇒‹hex32›", "key⇒user:‹hex32›", "key⇒‹uuid›", "token⇒ the", "sentry_event_id=‹hex32›",
		"author⇒planner_agent", "session_id⇒‹any24›", "code⇒INVALID_ARGUMENT", "token⇒0x‹hex40›", "token_type=Bearer expires_in=3600",
		"crew_key⇒‹hex32›", "password: Optional[str] = None", "AUTH PLAIN", "PublicKeyToken=‹hex16›",
		// Messages.
		"password⇒is too short", "Password: PIN: none",
		"password⇒Password is required", "invalid password: too short", "read secret: connection refused", "use --password to log in",
		"docker run -p 80:80 -u 1000:1000 mysql", "mysql -p shop",
	)
}

func TestKeysThatGoOn(t *testing.T) {
	check(t,
		"DB_PASSWORD_PROD=«swordfish»", "password_new⇒«swordfish»", "API_KEY_STAGING=«‹any32›»", "apiKeyForAcme⇒«‹any32›»", "TOKEN_GITHUB=«‹hex40›»",
		"password_digest⇒«‹hex40›»", "verification_code⇒«482913»", "2fa_code⇒«482913»", "REDIS_AUTH=«swordfish»", "API_TOKEN=«abc12xyz»",

		"password_policy=strict2024", "api_key_id=‹hex16›", "api_key_alias⇒backend-eu1-prod2", "TOKEN_URL=https://example.com/‹hex32›", // about a secret
		"token_mint⇒‹any44›", "pass_test=passed", "sms_code⇒FAILED", "basic_auth: enabled",
	)
}

func TestTypedAndPiped(t *testing.T) {
	check(t,
		`<parameter name="password">«swordfish»</parameter>`, `getByLabel('Password').fill('«hunter22»')`, `find("#password").send_keys("«hunter22»")`,
		`Typed "«hunter22»" into the password field`, `process.env.JWT_SECRET || '«keyboardcat99»'`, `getConnection(url, "root", "«swordfish»");`,
		`new mysqli("db", "root", "«swordfish»", "shop")`, `echo '«swordfish»' | sudo -S ls`, `echo -n «swordfish» | docker login -u ann --password-stdin`,
		`echo "root:«swordfish»" | chpasswd`, "SMTP_PASS=«qmzk wvre plxa ytnb»\nPORT=25", "the login is admin / «Winter2024!»",
		"Your code is «482913».", "the OTP I received is «482913»", "password for the root user: «hunter22»",

		`echo "$PASS" | sudo -S ls`, "echo done; cat pw | sudo -S ls", `<input name="password"></div>`, `Buffer.from(password, 'base64')`,
		"the error code is 482913", "your code is 120000x slower",
	)
}

func TestNamesOfThings(t *testing.T) {
	check(t,
		"push registry.example.com/team/api:‹hex40›", "image: acme/auth:‹hex12›", `pulled "api:1.24.3@sha256:‹hex64›"`, // images
		"key: Linux-node-‹hex64›", "Cache restored from key: setup-go-Linux-x64-‹hex64›", "token⇒sha512-‹any86›==", "<code>‹hex40›</code>", // hashes
		`secret "default-token-8xk2m" not found`, "existingSecret: postgres-auth", "secret: my-app-secrets", // Kubernetes
		"GITHUB_TOKEN=ghp_your_token_here", "PASSWORD=your_password_123", "token⇒my-auth-token-here", "API_KEY=sk-ant-...", // placeholders
		"secret := TPM2BDigest{Buffer: b}", "Auth{Pass: cfg.Password}.AsSha256()", `env("PWD="+dir, "GO111MODULE=on")`, "'password' => 'required|min:8'", // code
		"per_output_token=12.345678ms", "Password reset link sent to user_4821", "Changed password for user: jsmith42", "[Set Password Protocols](https://example.com/rfc3244)",

		"key: «live-‹hex64›»", `secret "«a1b2-c3d4-e5f6»"`, "PASSWORD := «hunter22»", "password=«yourself99»", "password=«nowhere»",
	)
}

func TestLabelsAndLogins(t *testing.T) {
	check(t,
		"password -> «hunter22»", "New password (again): «hunter22»", "Password\t«hunter22»", "Password.......: «hunter22»", "I used «hunter22» for my password",
		"my password is either «hunter22» or «hunter23»", "my old password was «hunter22» and the new one is «hunter23»", "credentials: ann:«hunter22»",
		"password: «sunshine!»", "password⇒«addison_pass»", "user.set_password('«swordfish»')", "SET password = crypt('«swordfish»', salt)",
		"create_user('ann', 'ann@example.com', '«swordfish»')",
		`props.put("password", "«swordfish»");`, `builder.password("«swordfish»")`, "security_code⇒«456»", "https://mainnet.infura.io/v3/«‹hex32›»",

		"my password is «hunter22» or something", "Password (optional): none", `select("password", "email")`, "def password(x): md5sum2", "login: host:8080a",
		"sentry-trace⇒‹hex32›-‹hex16›-1", "discord_guild⇒‹num18›", "HEROKU_SLUG_COMMIT=‹hex40›", "thread_key⇒‹hex32›", "Sec-WebSocket-Key: ‹any22›==",
		"password: wrong!", "password⇒add_your_password", "keyring.get_password('service')",
		"password: !vault |", "password: !ENV db", "/etc/passwd: root:x:0:0:root:/root:/bin/bash",
	)
}

func TestNextField(t *testing.T) {
	check(t,
		"| Password | «swordfish» |\n| Plan | gold |", "<key>Password</key>\n<string>«swordfish»</string>", "<td>PIN</td><td>«4821»</td>",
		"Password\n«hunter22»\nNext", "Agent: And your PIN?\nCustomer: «4821»\nAgent: Thanks", "What is the password?\n> «Hunter2!»",
		"Username/password: ann / «Winter2024!»", "the creds are root/«t00rR00t#1»", "https://example.com/reset-password/«‹hex32›»?a=1",
		`ConvertTo-SecureString "«swordfish»" -AsPlainText`, "sqlcmd -U sa -P «swordfish» -Q x", "ldapsearch -w «swordfish»", "keytool -storepass «changeit»",
		"SET PASSWORD FOR 'a'@'b' = '«swordfish»';", "IDENTIFIED WITH mysql_native_password BY '«swordfish»';", "CVC code «321»", "the door code is «4821»",
		"мой пароль «Qwerty123»", "パスワードは «abc12345» です", "moje hasło to «Kotek1234»", "la mia password è «Gatto1234»",

		"| Password | Role |\n|---|---|", "| Password | required |", "<td>Password</td><td>****</td>", // headers and stand-ins
		"import password\nsha256.Sum(x)", "Forgot your password?\nSign in", "Password\nUsername", "GPIO pin\n13", // the next line is something else
		"credentials: config/prod2024.json", "/reset-password/confirmation-page-for-users", // paths
	)
}

func TestProse(t *testing.T) {
	check(t,
		"my password is «hunter2».", "My password is «swordfish», can you help?", `the password is "«open sesame»"`,
		"The password for the admin account is «Tr0ub4dor&3» and it fails", "I changed my password to «Summer2024!»",
		"log in with password «hunter22» please", "my PIN is «4821»", "the wifi password is «12345678»",
		"Mein Passwort lautet «Sommer24»", "mon mot de passe est «soleil123»", "mi contraseña es «gato1234»", "minha senha é «gato1234»",
		"mijn wachtwoord is «fiets123»", "min adgangskode er «cykel123»", "mitt lösenord är «cykel123»", "我的密码是«abc12345»请帮我", "비밀번호는 «abc12345»입니다",
		"«482913» is your verification code", "Your verification code is «482 913».",
		"«hunter22» is my password", "my password is «purple horse battery staple».", "my password is «p4ss»", "| password | «Hunter2!» |",
		"here is my API key for staging: «‹any32›»", "the token is «‹hex40›».", "«‹any32›» is my api key", "use the key «‹any32›»",

		// What is said of a password.
		"my password is not working", "my password is incorrect.", "my password is expired", "The password is 12 characters long",
		"the password is base64-encoded", "Mein Passwort ist falsch.", "the password reset link is https://example.com/r/1",
		"a password is something you know", "pin the version to 2024", "The secret: patience", "the password field is v1.2.3",
		"db2prod is down; password reset failed", "password PBKDF2-HMAC-SHA256", "2024 is the PIN rollout",
		"my password is wrong every single time", "the password must be 8-20 characters",
		// Ids and hashes near a keyword.
		"token expired for request ‹hex32›", "fixed the token bug in ‹hex40›", "token refreshed trace_id=‹hex32›",
		"invalid api key (req_‹any24›)", "public key ‹any44›", "the token is AbstractSingletonProxyFactoryBean",
	)
}

func TestArgumentsByPosition(t *testing.T) {
	check(t,
		`mysql.connect("localhost", "root", "«‹any10›»", "shop")`,
		`mysqli_connect($host, 'root', '«swordfish»')`,
		`jwt.sign({id: 1, roles: "a,b"}, '«swordfish»', {expiresIn: '1h'})`,
		`crypto.createHmac('sha256', '«‹any12›»')`,
		`jwt.verify(token, process.env.JWT_KEY)`,
		`jwt.sign(claims, 'your-secret-key')`,
		`connect(button, "clicked", "on_clicked")`,
	)
}

func TestValuesThatResembleCode(t *testing.T) {
	check(t,
		`password⇒«$unshine»`,
		`password=«Winter[2024]»`,
		`password⇒$db_pass`,
		`password⇒$hashed`,
		`password = Column(255)`,
		`password = String(1024)`,
		`salt := p[0]>>7&1`,
		`token := «‹any24›»`,
	)
}

func TestSentencesAboutSomethingElse(t *testing.T) {
	check(t,
		"Password policy is NIST-800-63B",
		"I take CSC 101",
		"exp 12/27 CSC «123»",
		"password_test⇒PASSED",
	)
}
