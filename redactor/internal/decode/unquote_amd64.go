//go:build !purego

package decode

import (
	"github.com/scrim/scrim/redactor/internal/grow"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// unquoteBlocks does unquoteShort's work from pos, up to which all is copied, for
// as long as whole blocks are left. It returns how far it got.
func (w *writer) unquoteBlocks(pos int) int {
	const someEdits = 64
	s := w.view.source.S
	if !scan.Vectors || len(s)-pos <= scan.BlockSize {
		return pos
	}
	w.bytes, w.edits = grow.Room(w.bytes, len(s)-pos), grow.Room(w.edits, someEdits)
	view, free := w.bytes[w.start:], w.edits[len(w.edits):cap(w.edits)]
	end, count := unquoteVector(view, s, pos, free, &shortEscapes)
	w.bytes, w.edits, w.copied = w.bytes[:len(w.bytes)+end-pos-count], w.edits[:len(w.edits)+count], end
	return end
}

// unquoteVector writes past len(view), and at most len(edits) edits.
//
//go:noescape
func unquoteVector(view []byte, s string, pos int, edits []edit, escapes *[256]byte) (end, count int)
