package redactor

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// layer is an encoding that a value may be wrapped in, and how to take it off.
type layer struct {
	name   string
	wrap   func(string) string
	unwrap func(string) (string, error)
}

func jsonLayer(name, before, after string, ascii bool) layer {
	return layer{name, func(s string) string {
		encoded, _ := json.Marshal(map[string]string{"text": s})
		var out strings.Builder
		for _, r := range string(encoded) {
			if ascii && r > 127 {
				fmt.Fprintf(&out, `\u%04x`, r)
			} else {
				out.WriteRune(r)
			}
		}
		return before + out.String() + after
	}, func(s string) (string, error) {
		var object map[string]string
		err := json.Unmarshal([]byte(strings.TrimSuffix(strings.TrimPrefix(s, before), after)), &object)
		return object["text"], err
	}}
}

var layers = []layer{
	jsonLayer("json", "", "", false),
	jsonLayer("ascii json in a log line", "INFO got ", " in 3 ms", true),
	{"query", func(s string) string { return "/p?q=" + url.QueryEscape(s) + "&n=1" }, func(s string) (string, error) {
		return url.QueryUnescape(strings.TrimSuffix(strings.TrimPrefix(s, "/p?q="), "&n=1"))
	}},
	{"html", html.EscapeString, func(s string) (string, error) { return html.UnescapeString(s), nil }},
	{"base64", func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }, func(s string) (string, error) {
		decoded, err := base64.StdEncoding.DecodeString(s)
		return string(decoded), err
	}},
}

func TestNoValueSurvivesAnyStackOfEncodings(t *testing.T) {
	r := mustNew(t, Options{})
	planted := [][2]string{
		{"ava.möss@example.com", "<EMAIL_ADDRESS>"}, {"4111 1111 1111 1111", "<CREDIT_CARD>"}, {"+44 20 7946 0813", "<PHONE_NUMBER>"},
		{"536-40-7102", "<US_SSN>"}, {"GB82 WEST 1234 5698 7654 32", "<IBAN_CODE>"}, {"203.0.113.9", "<IP_ADDRESS>"}, {"nothing at all", "nothing at all"},
	}
	around := [][2]string{{"please use ", " from now on"}, {"first line\n", "\nsecond line"}, {`they said "`, `" & left`}, {"请使用这个", "谢谢你们"}}
	rng := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		value, context := planted[rng.IntN(len(planted))], around[rng.IntN(len(around))]
		text := context[0] + value[0] + context[1]
		var stack []layer
		var story string
		for range 1 + rng.IntN(4) {
			stack = append(stack, layers[rng.IntN(len(layers))])
			text, story = stack[len(stack)-1].wrap(text), story+", "+stack[len(stack)-1].name
		}
		got := r.Redact("", text).String()
		require.Equal(t, got, r.Redact("", got).String(), "second pass%s", story)
		for i := range stack {
			var err error
			got, err = stack[len(stack)-1-i].unwrap(got)
			require.NoError(t, err, "%s: %s", story, text)
		}
		require.Equal(t, context[0]+value[1]+context[1], got, "%s: %s", story, text)
	}
}

var fragments = []string{
	`{`, `}`, `[`, `]`, `"`, `'`, `\"`, `\\`, `\n`, `\u0040`, `:`, `,`, ` `, "\n", `=`, `&`, `?`, `%40`, `%22`, `+`, `&quot;`, `<`, `>`,
	`ava@example.com`, `4111111111111111`, `536-40-7102`, `+14155550132`, `password`, `name`, `address`, `phone`, `delta`, `content`,
	`hunter2x9`, `Sarah Connor`, `<SECRET>`, `<PERSON_1>`, `YXZhQGV4YW1wbGUuY29t`, `data:image/png;base64,`, `中文`, "\u200b", `1`, `null`,
}

func randomText(rng *rand.Rand) string {
	var text strings.Builder
	for range rng.IntN(12) {
		text.WriteString(fragments[rng.IntN(len(fragments))])
	}
	return text.String()
}

func randomJSON(rng *rand.Rand, depth int) any {
	switch kind := rng.IntN(6); {
	case depth == 0 || kind == 0:
		return randomText(rng)
	case kind == 1:
		return []int{7, 4111111111111111, 536407102}[rng.IntN(3)]
	case kind == 2:
		return []any{randomJSON(rng, depth-1), randomJSON(rng, depth-1)}
	case kind == 3:
		inner, _ := json.Marshal(randomJSON(rng, depth-1))
		return string(inner)
	}
	return map[string]any{fragments[rng.IntN(len(fragments))]: randomJSON(rng, depth-1), randomText(rng): randomJSON(rng, depth-1)}
}

// checkInvariants is what must hold for any text.
func checkInvariants(t *testing.T, cached, uncached *Redactor, text string) {
	got := cached.Redact("", text)
	require.NotEqual(t, ReasonFailure, got.Withheld(), "%q", text)
	require.Equal(t, got, cached.Redact("", text), "from the cache: %q", text)
	require.Equal(t, got, uncached.Redact("", text), "without the cache: %q", text)
	if got.Withheld() != "" {
		return
	}
	if json.Valid([]byte(text)) && strings.ContainsAny(strings.TrimSpace(text)[:1], `{["`) {
		require.True(t, json.Valid([]byte(got.String())), "%s\n%s", text, got)
	}
	end := 0
	for _, f := range got.Findings() {
		require.True(t, end <= f.Start && f.Start < f.End && f.End <= len(text), "%q: %v", text, got.Findings())
		end = f.End
	}
	require.True(t, len(got.Findings()) > 0 || !got.Changed(), "%q", text)
}

func cachedAndNot(t testing.TB) (cached, uncached *Redactor) {
	uncached = mustNew(t, Options{})
	uncached.cache = nil
	return mustNew(t, Options{}), uncached
}

func TestInvariants(t *testing.T) {
	cached, uncached := cachedAndNot(t)
	rng := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		encoded, err := json.Marshal(randomJSON(rng, 3))
		require.NoError(t, err)
		checkInvariants(t, cached, uncached, string(encoded))
		checkInvariants(t, cached, uncached, randomText(rng)+randomText(rng))
	}
}

// FuzzRedact drives every decoder and detector.
func FuzzRedact(f *testing.F) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 50 {
		encoded, _ := json.Marshal(randomJSON(rng, 3))
		f.Add(string(encoded))
		f.Add(randomText(rng))
	}
	f.Add("X00000000000A000 SECRET") // a token that starts the text, before its keyword
	for _, text := range []string{
		"data: a@\n\ndata: b.com\n\n", "0:\"a\"\ng:\"b\"\n", `x b'GIF89a\x01' b"\x`, "a [at] b [dot] com", "token==aB3&x#Q9z!k;a=1",
		"$6$aZ3kQ9xW$aZ3kQ9xWaZ3kQ9xWaZ3kQ9xW", "536-40-\n7102 (415)\n555-0132", "<pwd>a<b</pwd>", `{"d":"a","value":1,"kty":"b"}`,
		"pin\n  no [type=x, input_value='1'] 'pin': rejected value [", "/a/2.4.1.7/b in 2.4.1.7",
		`{"cols":["dob",{"name":"pwd"}],"r":[[1,"a"],"[2]"]}`, `[["name","phone"],("a",1)]`, `{"input":1,"loc":("pwd",0),"element":"a"}`,
	} {
		f.Add(text)
	}
	cached, uncached := cachedAndNot(f)
	f.Fuzz(func(t *testing.T, text string) { checkInvariants(t, cached, uncached, text) })
}

func TestASecondPassChangesNothing(t *testing.T) {
	values := []string{
		"415-555-0132", "phone 4155550132", "ssn 536407102", "536-40-7102", "dob 1985-03-14", "born on 14 March 1985", "4111 1111 1111 1111",
		"card 4111111111111111", "ava@example.com", "password is Tr0ub4dor", "password=Tr0ub4dor", "12 Maple Street", "203.0.113.9", "pin 4821",
	}
	others := []string{"2025550164", "536407103", "2020-01-02", "March 2020", "Build42x", "4821", "14 Rosewood", "order 2025550164", "thanks"}
	joints := []string{" ", ", ", ". ", "\n", " and ", " | ", ": ", " is "}
	r := mustNew(t, Options{ExcludeEntities: []string{"PERSON"}})
	for _, value := range values {
		for _, other := range others {
			for _, joint := range joints {
				for _, text := range []string{value + joint + other, other + joint + value} {
					once := r.Redact("", text).String()
					assert.Equal(t, once, r.Redact("", once).String(), text)
				}
			}
		}
	}
}
