package redactor

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnItemMayAnnounceTheNext(t *testing.T) {
	r, err := New(Options{})
	require.NoError(t, err)
	for text, want := range map[string]string{
		`["app","--password","swordfish","run"]`:          `["app","--password","<SECRET>","run"]`,
		`[["x-api-key","k9f8a7s6d5f4g3h2"]]`:              `[["x-api-key","<SECRET>"]]`,
		`["--password","--verbose"]`:                      `["--password","--verbose"]`,
		`["x-api-key","content-type","password","email"]`: `["x-api-key","content-type","password","email"]`,
	} {
		assert.Equal(t, want, r.Redact("", text).String())
	}
}

func TestTokensWithQueryMarksStayWhole(t *testing.T) {
	r, err := New(Options{})
	require.NoError(t, err)
	body := strings.Repeat("aZ3kQ9xW", 3)
	assert.Equal(t, "<SECRET>", r.Redact("token", body+"="+body+"+"+body).String())
	assert.Equal(t, "/a?b=<SECRET>", r.Redact("", "/a?b=glc_"+body+"+"+body).String())
	assert.Equal(t, `{"secrets":{"stripe":"<SECRET>"}}`, r.Redact("", `{"secrets":{"stripe":"`+body+`"}}`).String())
}

func TestDecoding(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`line\nava@example.com\tend`, `line\n<EMAIL_ADDRESS>\tend`,
		`deep\\\\nava\\\\u0040example.com`, `deep\\\\n<EMAIL_ADDRESS>`,
		`b'to \xc3\xa9va@example.com'`, `b'to <EMAIL_ADDRESS>'`,
		`to \303\251va@example.com`, `to <EMAIL_ADDRESS>`,
		`/users/ava%40example.com/orders`, `/users/<EMAIL_ADDRESS>/orders`,
		`/login?next=%2Fu%3Fmail%3Dava%2540example.com&x=1`, `/login?next=%2Fu%3Fmail%3D<EMAIL_ADDRESS>&x=1`,
		`/c?tel=%2B44+20+7946+0813&page=2`, `/c?tel=<PHONE_NUMBER>&page=2`,
		`/c?q=card+4111+1111+1111+1111+declined`, `/c?q=card+<CREDIT_CARD>+declined`,
		`/c?to=ava+shop%40example.com&cc=bo+x@example.com`, `/c?to=<EMAIL_ADDRESS>&cc=<EMAIL_ADDRESS>`,
		`/c?tel=+1 415 555 0132&page=2`, `/c?tel=<PHONE_NUMBER>&page=2`,
		`&lt;ava&#64;example&period;com&gt;`, `&lt;<EMAIL_ADDRESS>&gt;`,
		`ava&amp;#x40;example.com`, `<EMAIL_ADDRESS>`,
		"卡号４１１１　１１１１　１１１１　１１１１，谢谢", "卡号<CREDIT_CARD>，谢谢",
		"ssn 536\u201140\u20117102\u200b.", "ssn <US_SSN>\u200b.",
		"\ufeffava@exam\u200bple.com", "\ufeff<EMAIL_ADDRESS>",
		"to ren\xe9e.jos\xe9@example.com", "to <EMAIL_ADDRESS>",
		"\xff\xfeava@example.com\x00\x80", "\xff\xfe<EMAIL_ADDRESS>\x00\x80",
		"\x1b[1;32mava@example.com\x1b[0m \x1b[31m212-555-0132\x1b[m\x1b[K", "\x1b[1;32m<EMAIL_ADDRESS>\x1b[0m \x1b[31m<PHONE_NUMBER>\x1b[m\x1b[K",
		`\u001b[2mpassword\u001b[0m=\u001b[1mhunter2xyz\u001b[0m ok`, `\u001b[2mpassword\u001b[0m=\u001b[1m<SECRET>\u001b[0m ok`,
		`WHERE tel LIKE '%212-555-0132%'`, `WHERE tel LIKE '%<PHONE_NUMBER>%'`,
		`100% of C:\temp & 5%4 &nothing; \frac{1}{2} a+b`, "",
	)
}

func TestJSONStaysJSON(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{ "a" : 4111111111111111 , "b":1.50}`, `{ "a" : "<CREDIT_CARD>" , "b":1.50}`,
		`[4111111111111111.0,4.111111111111111e+15]`, `["<CREDIT_CARD>","<CREDIT_CARD>"]`,
		`{"s":"{\"card\":4111111111111111}"}`, `{"s":"{\"card\":\"<CREDIT_CARD>\"}"}`,
		`{"s":"[4111111111111111]"}`, `{"s":"[\"<CREDIT_CARD>\"]"}`,
		`INFO body="{\"card\":4111111111111111}" ok`, `INFO body="{\"card\":\"<CREDIT_CARD>\"}" ok`,
		`got {'card': 4111111111111111, 'ok': None} back`, `got {'card': "<CREDIT_CARD>", 'ok': None} back`,
		`/c?d=%7B%22card%22%3A4111111111111111%7D`, `/c?d=%7B%22card%22%3A%22<CREDIT_CARD>%22%7D`,
		`{&quot;card&quot;:4111111111111111}`, `{&quot;card&quot;:&quot;<CREDIT_CARD>&quot;}`,
		`{"cut":["off ava@example.com`, `{"cut":["off <EMAIL_ADDRESS>`,
		`"ava@example.com"`, `"<EMAIL_ADDRESS>"`,
		`{"ava@example.com":1,"bo@example.com":2}`, `{"<EMAIL_ADDRESS>":1,"<EMAIL_ADDRESS>_2":2}`,
		`{'when': datetime(2026, 1, 2), 'to': 'ava@example.com'}`, `{'when': datetime(2026, 1, 2), 'to': '<EMAIL_ADDRESS>'}`,
	)
}

func TestKeysGiveTheSameHintInEverySyntax(t *testing.T) {
	r := mustNew(t, Options{})
	for _, syntax := range []string{`{"K":"V"}`, `{"K":["V"]}`, `{"K":{"value":"V"}}`, `{"name":"K","value":"V"}`, `/x?K=V&y=1`, `a K=V b`, `K: V`, `f(K='V')`} {
		fill := func(key, value string) string { return strings.NewReplacer("K", key, "V", value).Replace(syntax) }
		check(t, r, fill("ssn", "536407102"), fill("ssn", "<US_SSN>"), fill("order_id", "4111111111111111"), "")
	}
}

func TestNameIsReadFromItsNeighbours(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"name":"Zorvik","email":null}`, `{"name":"<PERSON>","email":null}`,
		`{"customer":{"name":{"first":"Zorvik"}}}`, `{"customer":{"name":{"first":"<PERSON>"}}}`,
		`{"name":"Cassandra","arguments":{}}`, "",
		`{"function":{"name":"Cassandra"}}`, "",
	)
}

func TestBase64(t *testing.T) {
	encode := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	check(t, mustNew(t, Options{}),
		"state "+encode("write to ava@example.com now"), "state "+encode("write to <EMAIL_ADDRESS> now"),
		encode(encode(`{"card":4111111111111111}`)), encode(encode(`{"card":"<CREDIT_CARD>"}`)),
		"/unsubscribe/"+encode("ava.moss@example.com"), "/unsubscribe/"+base64.URLEncoding.EncodeToString([]byte("<EMAIL_ADDRESS>")),
		"v "+encode("536-40-7102"), "v "+encode("<US_SSN>"),
		"data:text/plain;base64,"+encode("to ava@example.com"), "data:text/plain;base64,"+encode("to <EMAIL_ADDRESS>"),
		encode("nothing to see in this text"), "",
	)
}

func TestMedia(t *testing.T) {
	png := "\x89PNG\r\n\x1a\n" + strings.Repeat("\x00\x91\xfe", 30000)
	file := base64.StdEncoding.EncodeToString([]byte(png))
	pcm := base64.StdEncoding.EncodeToString([]byte(strings.Repeat("\x01\x80\xf3", 20)))
	pairs := []string{
		"data:image/png;base64," + file, "<MEDIA image/png 90008 bytes>",
		"see ![](data:image/png;base64," + file + ") here", "see ![](<MEDIA image/png 90008 bytes>) here",
		`{"data":"` + file + `"}`, `{"data":"<MEDIA image/png 90008 bytes>"}`,
		`{"mime_type":"audio/pcm;rate=16000","data":"` + pcm + `"}`, `{"mime_type":"audio/pcm;rate=16000","data":"<MEDIA audio/pcm 60 bytes>"}`,
		`sent b'ok\x00' and b'\x89PNG\r\n\x1a\n` + strings.Repeat(`\x00`, 40) + `' back`, `sent b'ok\x00' and b'<MEDIA image/png 48 bytes>' back`,
		`Blob(data=b'GIF89a` + strings.Repeat(`\x01{%41+\'`, 10) + `')`, `Blob(data=b'<MEDIA image/gif 76 bytes>')`,
		`{'data': b'\x89PNG\r\n\x1a\n` + strings.Repeat(`\x00`, 40) + `'}`, `{'data': b'<MEDIA image/png 48 bytes>'}`,
	}
	check(t, mustNew(t, Options{}), pairs...)
	keep := mustNew(t, Options{KeepMedia: true})
	for i := 0; i < len(pairs); i += 2 {
		check(t, keep, pairs[i], "")
	}
}

func TestLimits(t *testing.T) {
	r := mustNew(t, Options{MaxValueBytes: 1 << 20, MaxDepth: 8})
	for text, reason := range map[string]Reason{
		strings.Repeat("a", 1<<20+1):                        ReasonSize,
		strings.Repeat("[", 9) + strings.Repeat("]", 9):     ReasonDepth,
		"log " + strings.Repeat(`{"a":`, 10000):             ReasonDepth,
		"ava%" + strings.Repeat("25", 20) + "40example.com": ReasonDepth,
		strings.Repeat("[", 8) + strings.Repeat("]", 8):     "",
	} {
		got := r.Redact("", text)
		assert.Equal(t, reason, got.Withheld())
		assert.Equal(t, reason != "", got.String() == Withheld)
	}
}

func TestValuesAcrossWindows(t *testing.T) {
	r := mustNew(t, Options{})
	for shift := range 40 {
		before := strings.Repeat("word ", windowBytes/5-6) + strings.Repeat(" ", shift)
		after := strings.Repeat(" word", windowAhead)
		assert.True(t, r.Redact("", before+"4111 1111 1111 1111"+after).String() == before+"<CREDIT_CARD>"+after, shift)
	}
}

func TestWithholdingMessages(t *testing.T) {
	r := mustNew(t, Options{})
	for text, want := range map[string]string{
		`[{"role":"user","parts":[{"type":"text","content":"hi"}]}]`:                                                       `[{"role":"user","parts":[{"type":"text","content":"W"}]}]`,
		`[{"role":"assistant","tool_calls":[{"id":"c1","function":{"name":"f","arguments":"{\"name\":\"x\",\"n\":2}"}}]}]`: `[{"role":"assistant","tool_calls":[{"id":"c1","function":{"name":"f","arguments":"{\"name\":\"W\",\"n\":\"W\"}"}}]}]`,
		`{"contents":[{"parts":[{"functionResponse":{"name":"f","response":{"id":"7","ill":true}}}]}]}`:                    `{"contents":[{"parts":[{"functionResponse":{"name":"f","response":{"id":"W","ill":"W"}}}]}]}`,
		`[{"role":"tool","content":[{"id":"7","role":"admin"}]}]`:                                                          `[{"role":"tool","content":[{"id":"W","role":"W"}]}]`,
		`{"choices":[{"finish_reason":"stop","index":0}],"usage":{"total_tokens":9}}`:                                      `{"choices":[{"finish_reason":"stop","index":0}],"usage":{"total_tokens":9}}`,
		`[{"name":"ann","role":"user"},{"role":"tool","name":"f"}]`:                                                        `[{"name":"W","role":"user"},{"role":"tool","name":"f"}]`,
		`plain {"role":"user"}`: `W`,
	} {
		assert.Equal(t, []string{strings.ReplaceAll(want, "W", Withheld)}, screen(r, keyed{Field{Role: RoleMessages}, text}))
	}
	assert.Equal(t, []string{`{"role":"<WITHHELD>"}`}, screen(r, keyed{Field{Role: RoleContent}, `{"role":"user"}`}))
}

func TestMarkdownEscapes(t *testing.T) {
	check(t, mustNew(t, Options{}), `mail ann\_lee\@example.com, not my\_file`, `mail <EMAIL_ADDRESS>, not my\_file`)
}

func TestPasswordThatLooksLikeAQuery(t *testing.T) {
	check(t, mustNew(t, Options{}), "password=2#%cPb&QJuib5Y x", "password=<SECRET> x", "password=a%21b2c&x=1", "password=<SECRET>&x=1")
}

func TestAnObjectMayNameItsValue(t *testing.T) {
	r := mustNew(t, Options{})
	for shape, value := range map[string]string{
		`{"label":"Date of birth","value":"%s"}`:           "1985-03-14",
		`{"type":"phone","value":"%s"}`:                    "4155550132",
		`{"op":"replace","path":"/password","value":"%s"}`: "swordfish",
		`{"name":"ssn","type":"string","value":"%s"}`:      "536407102",
		`{"ssn":{"N":"%s"}}`:                               "536407102",
		`{"phone":{"$in":["%s"]}}`:                         "4155550132",
	} {
		assert.NotContains(t, r.Redact("", strings.Replace(shape, "%s", value, 1)).String(), value)
	}
	r = mustNew(t, Options{Fields: []FieldRule{{Keys: []string{"value"}, Action: ActionWithhold}}})
	check(t, r, `{"name":"order_id","value":"a"}`, `{"name":"order_id","value":"<WITHHELD>"}`)
}

func TestMembersTellOfEachOtherInAnyOrder(t *testing.T) {
	r := mustNew(t, Options{})
	random := strings.Repeat("aZ3kQ9xW", 5)
	for _, tc := range []struct{ teller, told, want string }{
		{`"name":"password"`, `"value":"swordfish"`, `"value":"<SECRET>"`},
		{`"Key":"pin"`, `"Value":4821`, `"Value":"<SECRET>"`},
		{`"type":"phone"`, `"value":"4155550132"`, `"value":"<PHONE_NUMBER>"`},
		{`"kty":"EC"`, `"d":"` + random + `"`, `"d":"<SECRET>"`},
		{`"kty":"oct"`, `"k":"` + random + `"`, `"k":"<SECRET>"`},
		{`"kty":"EC"`, `"x":"` + random + `"`, `"x":"` + random + `"`},
		{`"page":"2"`, `"q":"swordfish"`, `"q":"swordfish"`},
		{`"type":"thinking"`, `"signature":"` + random + `"`, `"signature":"` + random + `"`},
		{`"type":"webhook"`, `"signature":"` + random + `"`, `"signature":"<SECRET>"`},
	} {
		check(t, r, "{"+tc.teller+","+tc.told+"}", "{"+tc.teller+","+tc.want+"}", "{"+tc.told+","+tc.teller+"}", "{"+tc.want+","+tc.teller+"}")
	}
}

func TestValuesEchoedInValidationErrors(t *testing.T) {
	const pydantic = "1 validation error for User\nuser.K\n  Value error, no good [type=value_error, input_value='V', input_type=str]\n"
	const spring = "Field error in object 'user' on field 'K': rejected value [V]; codes [Size]"
	r := mustNew(t, Options{})
	for _, syntax := range []string{pydantic, spring} {
		fill := func(key, value string) string {
			return strings.NewReplacer(".K", "."+key, "'K'", "'"+key+"'", "'V'", "'"+value+"'", "[V]", "["+value+"]").Replace(syntax)
		}
		check(t, r,
			fill("password", "sword]fish"), fill("password", "<SECRET>"),
			fill("dateOfBirth", "1985-03-14"), fill("dateOfBirth", "<DATE_OF_BIRTH>"),
			fill("ssn", "536407102"), fill("ssn", "<US_SSN>"),
			fill("password", "null"), "", fill("colour", "swordfish"), "")
	}
}
