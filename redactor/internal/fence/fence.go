//go:build unix

// Package fence gives tests memory between two pages that cannot be touched, so
// that assembly which strays from it crashes.
package fence

import (
	"os"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// Page is one page of such memory.
type Page []byte

// New returns a Page that lasts as long as the test.
func New(t testing.TB) Page {
	size := os.Getpagesize()
	all, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, unix.Munmap(all)) })
	page := all[size : 2*size : 2*size]
	require.NoError(t, unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE))
	return page
}

// AtEdges returns a copy of s at the start of the page and one at its end. Both must fit.
func (p Page) AtEdges(s string) []string {
	last := p[len(p)-len(s):]
	copy(p, s)
	copy(last, s)
	return []string{unsafe.String(&p[0], len(s)), unsafe.String(unsafe.SliceData(last), len(s))}
}

// Last returns the end of the page as count items, which must hold no pointers.
func Last[T any](p Page, count int) []T {
	var item T
	return unsafe.Slice((*T)(unsafe.Pointer(&p[len(p)-count*int(unsafe.Sizeof(item))])), count)
}
