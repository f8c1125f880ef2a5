package decode

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReadable(t *testing.T) {
	for text, want := range map[string]string{
		`a\nb\\\"c\\u00e9`:        "a\nb\"cé",
		`\ud83d\ude00 \U0001F600`: "😀 😀",
		`\xc3\xa9 \xe9 \303\251`:  "é é é",
		`%C3%A9%20%6A%6F %ff %4`:  "é jo %ff %4",
		`50%41 '%212%'`:           `50%41 '%212%'`,
		`&eacute;&#64;&notit;&;`:  "é@&notit;&;",
		"E\u0301 1—2 a—b 𝐀𝟗 ٤०৮๙": "É 1-2 a—b A9 4089",
	} {
		assert.Equal(t, want, Readable(text))
	}
}

func TestLocateThroughLayers(t *testing.T) {
	const original = `x \u0025C3\u0025A9a\nb`
	var b Buffer
	text, _ := b.Plain(b.Unquote(Original(original).Slice(2, len(original)), false), 0)
	require.Equal(t, "éa\nb", text.S)
	for _, c := range []struct {
		start, end int
		want       string
	}{{0, 2, `\u0025C3\u0025A9`}, {1, 3, `\u0025C3\u0025A9a`}, {2, 3, "a"}, {3, 4, `\n`}, {4, 5, "b"}} {
		from, to := b.Locate(text, c.start, c.end)
		assert.Equal(t, c.want, original[from:to])
	}
}

func TestLexerTakesWhatIsWellFormed(t *testing.T) {
	for text, want := range map[string]string{
		`{"a":[1,true]} tail`:      `{"a":[1,true]}`,
		`{'a': b'x', 'b': f(1)}`:   `{'a': b'x'`,
		`{"a":"cut`:                `{"a":"cut`,
		"{\"a\":1,\"b\":\"x\ny\"}": `{"a":1`,
		`[2026-01-02] started`:     ``,
		`{"a" is a word}`:          ``,
	} {
		end, ok := new(Lexer).Read(text, 0, 8)
		assert.True(t, ok)
		assert.Equal(t, want, text[:end])
	}
}

func TestBase64End(t *testing.T) {
	line := strings.Repeat("QUJD", 19)
	for text, rest := range map[string]string{
		"QUJD==;":                       ";",
		line + "\r\n" + line + "\nQQ==": "",
		line + "\nthis is prose":        "\nthis is prose",
	} {
		assert.Equal(t, rest, text[Base64End(text, 0):])
	}
}

// FuzzDecode checks the lexer against encoding/json, and that offsets stay in order.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{`{"a":["\u00e9\n",-1.5e3,null]}`, `"\ud83d\ude00"`, `a%C3%A9+&amp;\\x41＠`, "QUJD\nQQ==", "[] "} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		var b Buffer
		var lexer Lexer
		end, ok := lexer.Read(s, 0, 100)
		if ok && json.Valid([]byte(s)) {
			require.Empty(t, strings.TrimSpace(s[end:]))
			var want string
			if token := &lexer.Tokens[0]; token.Kind == String && json.Unmarshal([]byte(s), &want) == nil && !strings.Contains(want, "\ufffd") {
				require.Equal(t, want, b.Inside(Original(s), token).S)
			}
		}
		require.LessOrEqual(t, Base64End(s, 0), len(s))

		text, _ := b.Plain(b.Form(b.Unquote(Original(s), false), true), 0)
		lastFrom, lastTo := 0, 0
		for pos := range len(text.S) {
			from, to := b.Locate(text, pos, pos+1)
			if from < lastFrom || to < lastTo || from >= to || to > len(s) {
				t.Fatalf("%q: byte %d comes from %d:%d, after %d:%d", s, pos, from, to, lastFrom, lastTo)
			}
			lastFrom, lastTo = from, to
		}
	})
}

// Long texts go through the assembly, and their ends through the portable code.
func TestUnquoteAgreesWithEachEscapeAlone(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pieces := [][2]string{{`\n`, "\n"}, {`\"`, `"`}, {`\\`, `\`}, {`\u00e9`, "é"}, {`\q`, `\q`}, {"n", "n"}, {"a few plain words", "a few plain words"}}
	var b Buffer
	for range 300 {
		var quoted, want string
		var starts [][2]int
		for range rng.IntN(300) {
			piece := pieces[rng.IntN(len(pieces))]
			starts = append(starts, [2]int{len(quoted), len(want)})
			quoted, want = quoted+piece[0], want+piece[1]
		}
		b.Reset()
		got := b.Unquote(Original(quoted), false)
		require.Equal(t, want, got.S)
		for _, start := range starts {
			from, _ := b.Locate(got, start[1], start[1]+1)
			require.Equal(t, start[0], from)
		}
	}
}
