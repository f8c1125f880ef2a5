// Package decode turns text into what a person would read in it, and maps
// offsets in the result back to the original bytes.
package decode

import (
	"strings"
	"unsafe"

	"github.com/scrim/scrim/redactor/internal/grow"
)

// Text is a piece of a value, possibly decoded several times over.
type Text struct {
	S      string
	view   int32 // 1 + the index of the view that S is cut from, or 0 for the original
	offset int32 // where S starts in that view
	// enclosed says that S stands between double quotes that no view accounts for.
	enclosed bool
}

// Original returns a value as it arrived.
func Original(s string) Text { return Text{S: s} }

// Slice returns a part of t.
func (t Text) Slice(start, end int) Text {
	return Text{t.S[start:end], t.view, t.offset + int32(start), t.enclosed}
}

// Buffer holds decoded texts. They are valid until Reset.
type Buffer struct {
	bytes []byte
	views []view
	edits []edit
}

// view is the result of one decoding of source.
type view struct {
	source             Text
	firstEdit, endEdit int32
	syntax             syntax
	quote              string // how source spells a double quote, if not as itself
}

// edit says that source[from:to] became view[start:end].
type edit struct{ start, end, from, to int32 }

type syntax uint8

const (
	plain syntax = iota
	quoted
	form
)

// Reset forgets all texts.
func (b *Buffer) Reset() {
	clear(b.views)
	b.bytes, b.views, b.edits = b.bytes[:0], b.views[:0], b.edits[:0]
}

// Size returns the number of decoded bytes held.
func (b *Buffer) Size() int { return len(b.bytes) }

// Locate returns the range of the original value that t.S[start:end] came from.
// It never cuts through an escape.
func (b *Buffer) Locate(t Text, start, end int) (from, to int) {
	for {
		start, end = start+int(t.offset), end+int(t.offset)
		if t.view == 0 {
			return start, end
		}
		v := &b.views[t.view-1]
		edits := b.edits[v.firstEdit:v.endEdit]
		i := editsUpTo(edits, int32(start))
		last := i
		if last < len(edits) && int(edits[last].start) < end {
			last += editsUpTo(edits[last:], int32(end-1))
		}
		if i > 0 {
			if e := &edits[i-1]; start < int(e.end) {
				start = int(e.from)
			} else {
				start += int(e.to - e.end)
			}
		}
		if last > 0 {
			end = int(edits[last-1].to) + max(0, end-int(edits[last-1].end))
		}
		t = v.source
	}
}

// editsUpTo returns how many edits start at or before pos.
func editsUpTo(edits []edit, pos int32) (count int) {
	for size := len(edits); size > 0; size /= 2 {
		isUpTo := int((edits[count+size/2].start - pos - 1) >> 31) // all ones or 0, as a branch would be mispredicted
		count += (size - size/2) & isUpTo
	}
	return count
}

var (
	quotedEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
	formEscaper   = strings.NewReplacer(`%`, `%25`, `"`, `%22`, `&`, `%26`, `#`, `%23`, `+`, `%2B`, ` `, `%20`, `\`, `%5C`)
)

// Encode spells s so that it can stand in the original value in place of a part of t.
func (b *Buffer) Encode(t Text, s string) string {
	for {
		if t.enclosed {
			s = quotedEscaper.Replace(s)
		}
		if t.view == 0 {
			return s
		}
		v := &b.views[t.view-1]
		switch {
		case v.syntax == quoted:
			s = quotedEscaper.Replace(s)
		case v.syntax == form:
			s = formEscaper.Replace(s)
		case v.quote != "":
			s = strings.ReplaceAll(s, `"`, v.quote)
		}
		t = v.source
	}
}

// writer builds one view. It copies nothing until the first replacement.
type writer struct {
	*Buffer
	view   view
	start  int // of the view in bytes
	copied int // how much of the source has been dealt with
}

func (b *Buffer) begin(source Text, syntax syntax) writer {
	return writer{Buffer: b, view: view{source: source, firstEdit: int32(len(b.edits)), syntax: syntax}, start: len(b.bytes)}
}

// replace says that source[from:to] reads as text.
func (w *writer) replace(from, to int, text []byte) {
	w.bytes = append(grow.Room(w.bytes, from-w.copied+len(text)), w.view.source.S[w.copied:from]...)
	at := len(w.bytes) - w.start
	if len(text) == 1 {
		w.bytes = append(w.bytes, text[0])
	} else {
		w.bytes = append(w.bytes, text...)
	}
	w.edits = grow.Append(w.edits, edit{int32(at), int32(at + len(text)), int32(from), int32(to)})
	w.copied = to
}

func (w *writer) finish() Text {
	if w.view.endEdit = int32(len(w.edits)); w.view.endEdit == w.view.firstEdit {
		return w.view.source
	}
	w.bytes = append(w.bytes, w.view.source.S[w.copied:]...)
	w.views = grow.Append(w.views, w.view)
	// Growing bytes leaves earlier strings on the old array, so they stay intact.
	text := w.bytes[w.start:]
	return Text{S: unsafe.String(unsafe.SliceData(text), len(text)), view: int32(len(w.views))}
}

// Whole returns a text that reads as s and stands for all of t.
func (b *Buffer) Whole(t Text, s []byte) Text {
	w := b.begin(t, plain)
	w.replace(0, len(t.S), s)
	return w.finish()
}

// Capacity returns about how many bytes of memory the buffer holds on to.
func (b *Buffer) Capacity() int { return cap(b.bytes) + cap(b.edits)*int(unsafe.Sizeof(edit{})) }
