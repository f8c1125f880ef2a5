package custom

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func checkAgainstRegexp(t *testing.T, expr, text string) {
	p, err := compile(expr)
	if err != nil {
		return
	}
	var got [][]int
	p.find(text, func(start, end int) { got = append(got, []int{start, end}) })
	if want := p.regexp.FindAllStringIndex(text, -1); len(want) < mostRereadings {
		require.Equal(t, want, got, "%s in %q", expr, text)
	}
}

func TestRereadingIsBounded(t *testing.T) {
	text := strings.Repeat("x ", 1000)
	for expr, want := range map[string]int{`x(.*y)?`: mostRereadings, `x.*?\s`: 1000} {
		p, err := compile(expr)
		require.NoError(t, err)
		count, last := 0, 0
		p.find(text, func(_, end int) { count, last = count+1, end })
		require.Equal(t, want, count)
		require.Equal(t, len(text), last)
	}
}

func TestPrefilterLosesNoMatch(t *testing.T) {
	atoms := []string{`a`, `K`, `\d`, `\d{2,}`, `-?`, `\b`, `^`, `$`, `(?i:k)`, `(ab|7)`, `[^a]`, `é+`, `.`, `\s*`, `(?m:^)`}
	letters := []string{"a", "b", "k", "K", "\u212a", "7", "42", "-", " ", "\n", "é", "\xff"}
	rng := rand.New(rand.NewPCG(1, 1))
	pick := func(from []string, most int) string {
		var b strings.Builder
		for range 1 + rng.IntN(most) {
			b.WriteString(from[rng.IntN(len(from))])
		}
		return b.String()
	}
	for range 3000 {
		checkAgainstRegexp(t, pick(atoms, 4), pick(letters, 40))
	}
}

func FuzzPattern(f *testing.F) {
	f.Add(`\bACC-\d{8}\b`, "see ACC-12345678.")
	f.Add(`(?i)(k|é)+\s?7$`, "KÉ 7")
	f.Fuzz(checkAgainstRegexp)
}
