//go:build !purego

package lexicon

import (
	"unsafe"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// These tell the assembly how a scan.Word lies in memory.
//
//nolint:unused // only the assembly reads them
const (
	wordBytes = unsafe.Sizeof(scan.Word{})
	wordKey   = unsafe.Offsetof(scan.Word{}.Key)
	wordStart = unsafe.Offsetof(scan.Word{}.Start)
)

//go:noescape
func prefetch(t *Table, words []scan.Word)

//go:noescape
func prefetchBoth(a, b *byte)

//go:noescape
func sift(f *Filter, s string, words []scan.Word, firsts *[256]uint8) uint64
