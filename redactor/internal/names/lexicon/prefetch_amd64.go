//go:build !purego

package lexicon

import (
	"unsafe"

	"github.com/scrim/scrim/redactor/internal/scan"
)

const wordBytes = unsafe.Sizeof(scan.Word{})

// The assembly reads a word's Key at its start.
var _ = [1]struct{}{}[unsafe.Offsetof(scan.Word{}.Key)+wordBytes%8]

//go:noescape
func prefetch(t *Table, words []scan.Word)
