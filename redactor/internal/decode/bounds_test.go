//go:build unix

package decode

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/redactor/internal/fence"
)

func TestUnquoteKeepsWithinItsMemory(t *testing.T) {
	page, bytes, edits := fence.New(t), fence.New(t), fence.New(t)
	for size := range 300 {
		for _, unit := range []string{"a", `\n`, `a\\`, strings.Repeat("a", 63) + `\t`} {
			for _, end := range []string{"", `\`} {
				quoted := `\n` + strings.Repeat(unit, size)[:size] + end
				want := strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\\`, `\`).Replace(quoted)
				for _, s := range page.AtEdges(quoted) {
					b := Buffer{bytes: fence.Last[byte](bytes, len(s)-1)[:0], edits: fence.Last[edit](edits, 65)[:0]}
					require.Equal(t, want, b.Unquote(Original(s), false).S)
				}
			}
		}
	}
}
