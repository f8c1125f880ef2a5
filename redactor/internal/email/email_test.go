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
