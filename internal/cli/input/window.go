package input

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

const readSize = 64 << 10

// A window holds the part of a stream that has been read but not yet taken.
type window struct {
	source io.Reader
	data   []byte
	err    error // why source gave no more
	at     Position
}

// more reads on, and reports whether that added anything.
func (w *window) more() bool {
	for w.err == nil {
		if cap(w.data)-len(w.data) < readSize/16 {
			w.data = slices.Grow(w.data, max(readSize, len(w.data)))
		}
		var n int
		n, w.err = w.source.Read(w.data[len(w.data):cap(w.data)])
		if w.data = w.data[:len(w.data)+n]; n > 0 {
			return true
		}
	}
	return false
}

// failure is the error that ended the stream early, if one did.
func (w *window) failure() error {
	if errors.Is(w.err, io.EOF) {
		return nil
	}
	return w.err
}

// peek returns the byte at offset, or 0 past the end.
func (w *window) peek(offset int) byte {
	for offset >= len(w.data) {
		if !w.more() {
			return 0
		}
	}
	return w.data[offset]
}

// skip returns the offset of the first byte from offset on that is not among chars. It gives up after readSize.
func (w *window) skip(offset int, chars string) int {
	for end := offset + readSize; offset < end && bytes.IndexByte([]byte(chars), w.peek(offset)) >= 0; {
		offset++
	}
	return offset
}

// lineEnd returns the offset after the line that holds offset, or false if that is past MaxPartBytes.
func (w *window) lineEnd(offset int) (end int, ok bool) {
	for offset <= MaxPartBytes {
		// A step at a time, or a file with one kind of line end would be searched to its end for the other.
		step := w.data[offset:min(offset+256, len(w.data))]
		if feed := bytes.IndexByte(step, '\n'); feed >= 0 {
			step = step[:feed+1]
		}
		if i := bytes.IndexByte(step, '\r'); i >= 0 {
			if offset += i + 1; w.peek(offset) == '\n' {
				offset++
			}
			return offset, true
		}
		offset += len(step)
		if bytes.HasSuffix(step, []byte("\n")) || len(step) == 0 && !w.more() {
			return offset, true
		}
	}
	return 0, false
}

// take removes the first n bytes. The result stays valid.
func (w *window) take(n int) []byte {
	taken := w.data[:n:n]
	w.data = w.data[n:]
	return taken
}

// lookahead reads a window without taking from it.
type lookahead struct {
	*window
	offset, limit int
}

var errTooLarge = errors.New("too large to hold")

func (l *lookahead) Read(p []byte) (int, error) {
	if l.offset > l.limit {
		return 0, errTooLarge
	}
	if l.offset == len(l.data) && !l.more() {
		return 0, io.EOF
	}
	// Little at first, since most values are short and the rest would be copied for nothing.
	n := copy(p[:min(len(p), 256+l.offset, readSize)], l.data[l.offset:])
	l.offset += n
	return n, nil
}
