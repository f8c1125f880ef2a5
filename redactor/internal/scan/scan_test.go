package scan

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

var alphabet = []string{
	"a", "Z", "q", "word", "LongerWordThanSixteenBytes", "0", "9", " ", " ", "_", "-", "+", "/", "@", ":", "=", "[", "`", "{",
	"\n", "\x00", "é", "É", "Ł", "Я", "中", "한", "。", "😀", "\u0301", "\xff", "\xe4\xb8", "𠀀",
}

func randomText(rng *rand.Rand) string {
	var b strings.Builder
	for range rng.IntN(200) {
		if rng.IntN(10) == 0 {
			b.WriteByte(byte(rng.UintN(256)))
		} else {
			b.WriteString(alphabet[rng.IntN(len(alphabet))])
		}
	}
	return b.String()
}

// referenceWords splits s one character at a time.
func referenceWords(s string) (words []string) {
	open := false
	for pos, r := range s {
		switch {
		case r != utf8.RuneError && IsWordRune(r) && open:
			words[len(words)-1] += string(r)
		case r != utf8.RuneError && (IsWordRune(r) || IsWide(r)):
			words, open = append(words, s[pos:pos+utf8.RuneLen(r)]), !IsWide(r)
		default:
			open = false
		}
	}
	return words
}

func checkAgainstReference(t *testing.T, text *Text, s string) {
	text.Reset(s)
	var words []string
	for i, w := range text.Words {
		words = append(words, text.Word(i))
		require.Equal(t, i, text.WordAt(int(w.End-1)))
	}
	require.Equal(t, referenceWords(s), words)

	portable, blocks := make([]Word, len(text.Words)), slices.Clone(text.Blocks)
	require.Equal(t, len(portable), listWordsPortable(text.Lower, blocks, portable))
	require.Equal(t, portable, text.Words)
	require.Equal(t, blocks, text.Blocks)

	bloom := make(filter, 4)
	for i := 0; i < len(text.Words); i += 3 {
		bloom.add(text.Words[i].Key)
	}
	if some := text.Words[:min(len(text.Words), 64)]; len(some) > 0 {
		require.Equal(t, admitPortable(bloom, some), admit(bloom, some))
	}

	if Vectors {
		fast := append([]byte(s), make([]byte, BlockSize)...)
		plain := bytes.Clone(fast)
		fastBlocks, plainBlocks := make([]Block, len(text.Blocks)), make([]Block, len(text.Blocks))
		require.Equal(t, classifyPortable(s, plain, plainBlocks) == 0, classifyVector(s, fast, fastBlocks) == 0)
		require.Equal(t, plainBlocks, fastBlocks)
		require.Equal(t, plain, fast)
	}

	var runs, wantRuns []string
	for _, token := range text.AppendTokens(nil) {
		runs = append(runs, s[token.Start:token.End])
	}
	for _, run := range strings.FieldsFunc(s, func(r rune) bool { return r > 127 || !IsAlnum(byte(r)) && !strings.ContainsRune("_-+/", r) }) {
		if len(run) >= MinToken {
			wantRuns = append(wantRuns, run)
		}
	}
	require.Equal(t, wantRuns, runs)

	for _, set := range []*Set{NewSet("@[\x00", false), NewSet("{aZ0", true)} {
		var members []int32
		for pos := range len(s) {
			if set.Has(s[pos]) && utf8.RuneStart(s[pos]) && (pos == 0 || !IsAlnum(s[pos-1]) || !IsAlnum(s[pos])) {
				members = append(members, int32(pos))
			}
		}
		require.True(t, slices.Equal(members, set.AppendStarts(nil, s)), "%q", s)
		for pos := 0; pos <= len(s)+1; pos++ {
			if want, got := set.nextPortable(s, pos), set.Next(s, pos); want != got {
				t.Fatalf("Next(%q, %d) = %d, want %d", s, pos, got, want)
			}
		}
	}
}

func TestFastScanAgreesWithReference(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var text Text
	for range 2000 {
		checkAgainstReference(t, &text, randomText(rng))
	}
}

func FuzzScan(f *testing.F) {
	f.Add(strings.Join(alphabet, ""))
	f.Fuzz(func(t *testing.T, s string) { checkAgainstReference(t, new(Text), s) })
}

func TestKeyIgnoresCase(t *testing.T) {
	require.Equal(t, KeyOf("élodie"), KeyOf("ÉLODIE"))
	require.NotEqual(t, KeyOf("aaaaaaaaXaaaaaaaa"), KeyOf("aaaaaaaaYaaaaaaaa"))
}

func TestPhrases(t *testing.T) {
	var phrases Phrases
	var text Text
	for i, phrase := range []string{"call me", "call", "电话"} {
		text.Reset(phrase)
		*phrases.Add(text.Words) = int32(i + 1)
	}
	for i := range 500 { // forces the table to grow
		text.Reset("filler " + strings.Repeat("x", i+1))
		*phrases.Add(text.Words) = 9
	}
	text.Reset("Please CALL me, 我的电话 filler recall")
	require.Equal(t, []PhraseMatch{{1, 1, 2}, {1, 2, 1}, {5, 6, 3}}, phrases.Find(text.Words, nil))
}

func BenchmarkReset(b *testing.B) {
	s := strings.Repeat("The quick brown fox, aged 12, jumps over a lazy dog and runs into the neighbouring field. ", 100)
	var text Text
	b.SetBytes(int64(len(s)))
	for b.Loop() {
		text.Reset(s)
	}
}

func TestEveryByteChangesBothHalvesOfAFingerprint(t *testing.T) {
	halves := map[uint64]bool{}
	count := 0
	for size := range 140 {
		for changed := -1; changed < size; changed++ {
			text := make([]byte, size)
			if changed >= 0 {
				text[changed] = 1
			}
			id := FingerprintOf(string(text))
			halves[id.Hi], halves[id.Lo], count = true, true, count+2
		}
	}
	require.Len(t, halves, count)
}
