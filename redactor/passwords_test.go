package redactor

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGeneratedPasswords(t *testing.T) {
	const alphanumerics, samples = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", 1000
	const punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	r := mustNew(t, Options{})
	random := rand.New(rand.NewPCG(1, 2))
	// Some passwords read as words, as code or as two parameters. mostLeaks is out of samples.
	for _, tc := range []struct {
		alphabet  string
		mostLeaks int
	}{
		{alphanumerics + "!@#$%^&*", 4}, {alphanumerics + "!#$%&*()-_=+[]{}<>:?", 10}, {alphanumerics + punctuation, 25},
		{alphanumerics[26:] + "!@#$%^&*(-_=+)", 20}, {alphanumerics + strings.Repeat(punctuation, 4), 25},
	} {
		for _, syntax := range []string{"PASSWORD=…", "A=1\nDB_PASSWORD=…\nB=2", "login password=… user=7", "password: …\n", "<password>…</password>", "token=… ok", "API_TOKEN=…", "token: …",
			"postgres://app:…@db.local/shop", "app:…@tcp(db:3306)/shop", "my password is … thanks", "run --password … -v"} {
			before, after, _ := strings.Cut(syntax, "…")
			var leaks []string
			for range samples {
				alphabet, password := tc.alphabet, make([]byte, 12+random.IntN(20))
				for i := range password {
					password[i] = alphabet[random.IntN(len(alphabet))]
				}
				got := r.Redact("", before+string(password)+after).String()
				// Punctuation at either end may as well be the text's own.
				if left := strings.Replace(strings.TrimPrefix(got, before), "<SECRET>", "", 1); strings.ContainsAny(strings.TrimSuffix(left, after), alphanumerics) {
					leaks = append(leaks, string(password)+" -> "+left)
				}
			}
			assert.LessOrEqual(t, len(leaks), tc.mostLeaks, "%q leaks %q", syntax, leaks)
		}
	}
}
