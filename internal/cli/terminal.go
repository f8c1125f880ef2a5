package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// takesEscapes reports whether w is a terminal that can show colour and erase a line.
func takesEscapes(w io.Writer) bool { return isTerminal(w) && os.Getenv("TERM") != "dumb" }

// escapeControls spells out the characters that could move the cursor, recolour or reorder what a terminal shows,
// apart from those in keep. The spelling is JSON's, so JSON stays valid.
func escapeControls(text, keep string) string {
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == '\r' && strings.HasPrefix(text[i:], "\r\n") && strings.Contains(keep, "\n"): // half of a line end
		case (unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Bidi_Control, r)) && !strings.ContainsRune(keep, r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// printable makes text fit for one line of a listing.
func printable(text string) string { return escapeControls(text, "") }

// textOnly returns w or, if that is a terminal, a writer that lets no control character reach it.
// Each write must hold whole characters.
func textOnly(w io.Writer) io.Writer {
	if isTerminal(w) {
		return escapingWriter{w}
	}
	return w
}

type escapingWriter struct{ terminal io.Writer }

func (w escapingWriter) Write(p []byte) (int, error) {
	_, err := io.WriteString(w.terminal, escapeControls(string(p), "\n\t"))
	return len(p), err
}

// A palette colours text, or leaves it plain if false.
type palette bool

func paletteFor(w io.Writer) palette { return palette(takesEscapes(w) && os.Getenv("NO_COLOR") == "") }

const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	yellow = "33"
	cyan   = "36"
)

func (p palette) paint(colour, text string) string {
	if !p {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// progressFrom is the size from which a file gets a progress bar.
const progressFrom = 8 << 20

// eraseLine is what takes a progress bar off the terminal.
func (a *app) eraseLine() string {
	if takesEscapes(a.stderr) {
		return "\r\x1b[K"
	}
	return ""
}

// showProgress draws the bar, and hideProgress erases it so that other output can take its line.
func (a *app) showProgress(f *file) {
	const width = 30
	done := min(f.read.Load(), f.size)
	filled := int(done * width / max(f.size, 1))
	a.drawProgress(f, fmt.Sprintf("[%s%s] %3d%% of %d MB", strings.Repeat("#", filled), strings.Repeat(".", width-filled), done*100/max(f.size, 1), f.size/1e6))
}

func (a *app) hideProgress(f *file) { a.drawProgress(f, "") }

func (a *app) drawProgress(f *file, bar string) {
	if f.size >= progressFrom && takesEscapes(a.stderr) {
		a.mu.Lock()
		defer a.mu.Unlock()
		_, _ = io.WriteString(a.stderr, a.eraseLine()+bar) // only a courtesy
	}
}
