package input

import (
	"bytes"
	"regexp"
	"strings"
)

const (
	// headerLines is how far down a header may stand, under a title or Excel's "sep=;".
	headerLines = 16
	delimiters  = ",;|\t"
)

// columnNames matches short names between delimiters.
var columnNames = regexp.MustCompile(`^[\pL\w"#.()/$% -]{0,64}([,;|\t][\pL\w"#.()/$% -]{1,64})+[,;|\t]*(\r\n?|\n)$`)

// A header finds the line that may name the columns of a CSV file, for the parts that do not hold that line.
type header struct {
	line      string
	above     string // line, once the part that holds it has ended
	confirmed bool   // a later line has as many cells
	padded    bool   // the last line ended in a delimiter, as a spreadsheet's title does
	seen      int
}

// see reports whether the line is the header and has to start a part, lest it be taken for a row under the title.
func (h *header) see(line []byte) (startsPart bool) {
	if h.seen++; h.confirmed || h.seen > headerLines {
		return false
	}
	switch more := cells(string(line)) - cells(h.line); {
	case more == 0 && h.line != "":
		h.confirmed = true
	case more > 0 && columnNames.Match(line):
		h.line, startsPart = string(line), h.padded && line[0] > ' '
	}
	content := bytes.TrimRight(line, "\r\n")
	h.padded = len(content) > 0 && strings.IndexByte(delimiters, content[len(content)-1]) >= 0
	return startsPart
}

func cells(line string) int {
	count, quoted := 1, false
	for _, c := range line {
		if quoted = quoted != (c == '"'); !quoted && strings.ContainsRune(delimiters, c) {
			count++
		}
	}
	return count
}
