package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync/atomic"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const stdinArgument = "-"

// A file is an input, open for reading as UTF-8.
type file struct {
	name string
	text *bufio.Reader
	size int64 // 0 unless regular
	live bool  // a pipe or a terminal
	raw  io.Reader
	read atomic.Int64
}

// Read gives the bytes as they are stored, and counts them.
func (f *file) Read(p []byte) (int, error) {
	n, err := f.raw.Read(p)
	f.read.Add(int64(n))
	return n, err
}

func orStdin(paths []string) []string {
	if len(paths) == 0 {
		return []string{stdinArgument}
	}
	return paths
}

// eachFile calls use for each path, or for stdin if there is none. A file that fails is named and the rest go on.
func (a *app) eachFile(paths []string, use func(*file) error) error {
	for _, path := range orStdin(paths) {
		name := path
		if path == stdinArgument {
			name = "<stdin>"
		}
		err := a.withFile(path, name, use)
		if isOutputError(err) {
			return err
		}
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		if err != nil {
			a.fail(fmt.Errorf("%s: %w", printable(name), err))
		}
	}
	return nil
}

func (a *app) withFile(path, name string, use func(*file) error) error {
	f := &file{name: name, raw: a.stdin, live: true}
	if path != stdinArgument {
		opened, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = opened.Close() }()
		f.raw = opened
	} else if isTerminal(a.stdin) {
		a.warn("reading from the terminal; end with Ctrl-D")
	}
	if info := regularFile(f.raw); info != nil {
		f.size, f.live = info.Size(), false
	}
	f.text = bufio.NewReader(transform.NewReader(bufio.NewReaderSize(f, 64<<10), unicode.BOMOverride(transform.Nop)))
	if _, err := f.text.Peek(1); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if head, _ := f.text.Peek(min(f.text.Buffered(), 512)); isBinary(head) {
		return errors.New("not text: it is binary, compressed, or UTF-16 without a byte-order mark")
	}
	return use(f)
}

// isBinary spots input in which nothing would be found, whatever it holds. A stray NUL or colour codes do not count.
func isBinary(head []byte) bool {
	controls := 0
	for _, c := range head {
		if c < '\a' || c > '\r' && c < '\x1b' {
			controls++
		}
	}
	return controls > 2+len(head)/32 || slices.ContainsFunc(packedFormats, func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) })
}

// packedFormats are how gzip, zstd, zip, xz and PDF files start. What follows may have few control characters.
var packedFormats = []string{"\x1f\x8b", "\x28\xb5\x2f\xfd", "PK\x03\x04", "\xfd7zXZ", "%PDF-"}

// regularFile returns nil for a stream that is anything else.
func regularFile(stream any) fs.FileInfo {
	if opened, ok := stream.(*os.File); ok {
		if info, err := opened.Stat(); err == nil && info.Mode().IsRegular() {
			return info
		}
	}
	return nil
}

// checkNotInput refuses an output that is one of the inputs under any name. An empty path means stdout.
func (a *app) checkNotInput(path string, inputs []string) error {
	output := regularFile(a.stdout)
	if path != "" {
		output, _ = os.Stat(path) // what does not exist is no input
	}
	if output == nil || !output.Mode().IsRegular() {
		return nil
	}
	for _, input := range slices.Concat(orStdin(inputs), a.settingsFiles) {
		info := regularFile(a.stdin)
		if input != stdinArgument {
			info, _ = os.Stat(input) // reported when it is read
		}
		if info != nil && os.SameFile(info, output) {
			return fmt.Errorf("%s is also an input; write to another file", printable(cmp.Or(path, input)))
		}
	}
	return nil
}

func write(w io.Writer, data []byte) error {
	if _, err := w.Write(data); err != nil {
		return outputError{err}
	}
	return nil
}
