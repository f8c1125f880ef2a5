package secret_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/scrim/scrim/redactor/internal/detect"
)

// These tests run all detectors, so they also cover the other packages.

// pieces are what the rules react to.
var pieces = strings.Split("password|pin|token|key|api_key|Authorization|Cookie|Bearer|Digest|curl|-u|mysql|-p|--|value|is|my|sqlplus|"+
	"hooks.slack.com/services|-----|BEGIN |END |PRIVATE KEY|Private-Lines|MII|sk-|SG|eyJ|8Q~|aB3dE5fG7hJ9kL1mN2pQ|algolia|://|@|tcp(|<|>|</|<pin>|</pin>|<![CDATA[|]]>|kind: Secret|data:|auth|login|"+
	"creds|are|mdp|reset-password|ConvertTo-SecureString|sqlcmd|-P|PASSWORD FOR|by|?|<td>|</td>|[]byte(|Zq^7&k*|at|dot|[|]|gmail|com|区|丁|415|0132|4539|DE89|ssn|"+
	"echo|sudo -S|chpasswd|code is|your|here|getConnection|name=|fill|put|secret| or | one is |account|routing|NSW|for key|call|5|"+
	"Some(|Optional[|N'|string(9) |value=|Key (|)=(|insert into u (|) values (|$1|parameters: |args=|\", \"|AUTH|jwt.sign(|HTTP/1.1\" 200|"+
	"address|live on|ship to|corner of|and|Street|St|rue|de|C|u|Hauptstraße|Apt|PO Box|APO|AE|CA|94116|1017|12|2nd|Elm|路|号|市|로|길|동|번|"+
	"born|dob|geboren|March|1985|年|一|twenty|T| | | | |\n|.|,|:|=|;|\"|'|/|-|#|(|)|{|$|%|+|“", "|")

var keys = []string{"", "", "", "password", "token", "authorization", "cookie", "address", "dob"}

func checkRanges(t require.TestingT, detector *detect.Detector, key, text string) {
	detector.Run(detector.Keys.Of(key).Key, text)
	for _, match := range detector.Matches {
		require.True(t, match.Start >= 0 && match.End <= len(text), "%s left %q", match.Rule.Name, text)
		if utf8.ValidString(text) {
			require.True(t, utf8.ValidString(text[match.Start:match.End]), "%s cut a character of %q", match.Rule.Name, text)
		}
	}
}

func TestMatchesStayInTheText(t *testing.T) {
	detector := new(detect.Detector)
	texts := rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 12)
	for seed := range 20000 {
		checkRanges(t, detector, keys[seed%len(keys)], strings.Join(texts.Example(seed), []string{"", " "}[seed%2]))
	}
}

func FuzzDetectors(f *testing.F) {
	for i := range pieces {
		f.Add(uint8(i), strings.Join(pieces[i:min(len(pieces), i+4)], " "))
	}
	detector := new(detect.Detector)
	f.Fuzz(func(t *testing.T, key uint8, text string) { checkRanges(t, detector, keys[int(key)%len(keys)], text) })
}

const clean = "Reset the password for the admin, is the token fine? It is 3 miles down the road, born in 1985.\n" +
	"GET https://example.com:8080/api/v2/orders/3f2a9c1e7b5d40c8a1e6 key=user:42 address=10.0.0.1 Authorization: Bearer $TOKEN\n"

func TestCleanTextAllocatesNothing(t *testing.T) {
	detector := new(detect.Detector)
	assert.Zero(t, testing.AllocsPerRun(10, func() { detector.Run(detector.Key, clean) }))
}

// BenchmarkRepeated shows that no keyword, repeated, makes the work grow faster than the text.
func BenchmarkRepeated(b *testing.B) {
	for _, unit := range []string{
		"password=", "password ", "password is ", "--password ", "<password ", "token=", "cookie=", "Cookie: a=b; ", "authorization:", "bearer ",
		"curl ", "curl -u ", "mysql/", "a://b:", "a@b:1", "sk-", "SG.", "eyJaB3dE5fG7hJ9kL1mN.", "algolia,", "-----BEGIN PRIVATE KEY",
		"-----END PRIVATE KEY-", "1 Elm St ", "address: ", "address 1 ", "rue ", "1 Apt ", "路1号", "로 1 ", "born ", "dob=", "出生",
		"echo a|sudo -S ", "password is a1b2c3 or ", "password (", "account # 1 ", "address: A, ", "phone 1 ", "ssn 1 2 3 4 5 6 7 8 ", "A E19DB ",
	} {
		b.Run(unit, func(b *testing.B) {
			text, detector := strings.Repeat(unit, 1<<16/len(unit)), new(detect.Detector)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				detector.Run(detector.Key, text)
			}
		})
	}
}
