package email_test

import (
	"testing"

	"github.com/scrim/scrim/redactor/internal/detect/detecttest"
)

func TestAddresses(t *testing.T) {
	detecttest.Check(t, "EMAIL_ADDRESS",
		"«ann@example.com»", "to «ann.lee@exam»", "«ann@examp»... (cut)", "email⇒«ann@corp»",
		"to «ann@example.com», cc «joann@example.com.au».",
		"Ann Lee <«Ann.Lee+news@mail.Example.CO.UK»>",
		"«josé.müller@bücher.example» and «иван@пример.рф»",
		"«ilse@xn--bcherstube-9db.example» or «ivan@xn--e1afmkfd.xn--p1ai»",
		"«sean.o'brien@example.ie», '«d'arcy@example.com»' and b'«ann@example.com»'",
		"«\"ann..lee\"@example.com»",
		"«12345@163.com» «_ann@example.org»",
		"请把发票发到«meilin.quor@example.org»谢谢",
		"메일은 «minsu@example.co.kr»입니다",
		"请发到«张三@例子.中国»谢谢",
		"邮箱是«张三@example.com».谢谢",
		"GET /users/«ann@example.com»/orders?cc=«bo@example.org»&page=2",
		"https://example.com?email=«ann@example.com»",
		"https://example.com/u/«ann@example.com»",
		"mailto:«ann@example.com»?subject=Hi",
		"smtp://«ann@example.com»:hunter@mail.example.net",
		"«ann@example.com»:hunter",
		"wait...«ann@example.com».Thanks",
		"exports/«ann@example.com».csv and «bo@example.org»_2024.pdf",
		"**«ann@example.com»**, -«bo@example.org»-Office",
		"«ann@example.com»(work)",
		"write «ann.lee [at] example [dot] com».", "«ann(dot)lee(AT)mail-1(dot)example(dot)org» or «bo@example[dot]org»", "«ann {dot} lee {at} example.com»",
	)
}

func TestDisguisedAddresses(t *testing.T) {
	detecttest.Check(t, "EMAIL_ADDRESS",
		"«ann[at]example.com», «bo.lee (at) mail.example.co.uk». Thanks", "«ann{AT}example.de» «ann<at>example.org» «ann [ at ] example.shop»",
		"«ann[@]example[.]com» «ann@example[.]org» «ann (@) example.com»", "to «ann.lee @ example.com» or «ann@example dot com»",
		"«ann_at_example.com» «ann -at- example -dot- com» «ann AT example DOT com» «ann AT example.org»",
		"it is «ann dot lee at example dot com».", "«ann at gmail dot com», «ann84 at yahoo.co.uk»", "email me at «ann at example dot com» today",

		"I work at example dot com", "visit us at example dot com", "a job at yahoo dot com", "look at the dot com bubble", // websites
		"index.html at example.com", "sign up at gmail.com", "meet @ noon. Come", "y = a @ self.net + x @ w.T", // no person
		"list[at].name", "created_at_utc.date", "one-at-a-time.md", "items(at).first()", // code
	)
}

func TestNotAddresses(t *testing.T) {
	detecttest.Check(t, "EMAIL_ADDRESS",
		"npm install left-grid@4.2.11 @acme/charts@0.9.3 react@18.x next@14.0.0-canary.rc", // package versions
		"see example [dot] com", "look at the dot product", "a [at] b [dot]", "[dot] x", "the (at) sign and the (dot) sign",
		"chart.js@latest", "root@web", "java.lang.Object@abcdef", "db://u:p/1x@db.example.com/a",
		"golang.org/x/net@v0.21.0/http2/server.go:41",                               // a module path
		"logo@2x.png icon@3x.min.webp",                                              // image scales
		"postgres://app:hunter@db.example.com:5432/shop",                            // a URL's user and host
		"mysql://app:hun@ter@db.example.net/stock https://app@git.example.com/repo", // the same
		"git clone git@github.com:acme/shop.git",                                    // an SSH remote
		"scp out.tar deploy@web.example.com:/srv",                                   // a login
		"@app.route('/')\n+@pytest.mark.slow",                                       // decorators
		"y = x@self.weight + a@b.transpose()",                                       // matrix products
		"Started getty@tty1.service and user@1000.service",                          // systemd units
		"cipher aes128-gcm@openssh.com",                                             // an SSH algorithm
		"root@localhost root@10.0.0.7 java.lang.Object@1b6d3586",                    // no domain
		"谢谢@小明.今天很开心",                                                               // a mention
	)
}

func TestTyposAndLogins(t *testing.T) {
	detecttest.Check(t, "EMAIL_ADDRESS",
		"it is «annlee@gmail», thanks", "user «ann_example.com#EXT#@corp.example.com» signed in",

		"ssh ubuntu@build.example.com", "ssh -i key.pem ubuntu@build.example.com", "import @yahoo/charts",
	)
}
