package detect

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
)

// Command-line tools and data frames line their columns up with two spaces or more.

const alignedGap = "  "

// endsAlignedCell reports whether a mention may be in the name of such a column.
func (d *Detector) endsAlignedCell(m *hint.Mention) bool {
	end := m.End
	for end < m.End+maxPadding && columnName.Has(d.Byte(end)) {
		end++
	}
	if c := d.Byte(end); c != '\n' && c != '\r' {
		return c == ' ' && d.Byte(end+1) == ' '
	}
	return strings.Contains(d.S[max(0, m.Start-maxPadding):m.Start], alignedGap)
}

// isAlignedHeader tells a header from a log's line, and from lined-up code and settings,
// whose first word is the key. Its first row, at pos, has a number.
func (d *Detector) isAlignedHeader(header string, pos int) bool {
	const fewestColumns = 3
	columns, announcing, isFirstAKey := 0, 0, false
	for name := range strings.SplitSeq(header, alignedGap) {
		if name = strings.TrimSpace(name); name == "" {
			continue
		}
		if !isColumnName(name) || columns == 0 && isLogLevel(name) {
			return false
		}
		if d.Keys.Of(name).Key.Announces() {
			announcing, isFirstAKey = announcing+1, isFirstAKey || columns == 0
		}
		columns++
	}
	return (announcing >= 2 || announcing == 1 && !isFirstAKey && columns >= fewestColumns) && d.HasDigit(pos, d.lineEnd(pos))
}

func isLogLevel(word string) bool {
	switch word {
	case "TRACE", "DEBUG", "INFO", "NOTICE", "WARN", "WARNING", "ERROR", "FATAL", "CRITICAL":
		return true
	}
	return false
}

// hasIndex reports whether the row at pos starts further left than the header, with a column that has no name.
func (d *Detector) hasIndex(header string, pos int) bool {
	return pos < len(d.S) && d.skipAny(pos, " ")-pos < len(header)-len(strings.TrimLeft(header, " "))
}
