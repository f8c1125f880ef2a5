package detect

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// A column's name is the key of its cells, in CSV, in a Markdown table and in
// SQL's INSERT. A header shows itself by a cue such as "dob", so other text costs nothing.

const (
	maxColumns     = 48
	maxHeaderBytes = 768
)

var (
	columnName  = scan.NewSet("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.#*\"`", true)
	headerBytes = scan.NewSet("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.#*\"` ,;|\t", true)
	delimiters  = scan.NewSet(",;|\t", false)
)

// table is what a header says of the rows under it.
type table struct {
	keys      [maxColumns]hint.Key
	columns   int
	delimiter byte
	rowEnd    byte // ) in SQL, else a line feed
}

// findTables adds the cells of the tables whose headers have a cue to the pairs.
func (d *Detector) findTables() {
	read := 0
	for i := range d.Mentions.List {
		m := &d.Mentions.List[i]
		if m.Start < read || !d.bordersCell(m.End, 1) && !d.bordersCell(m.Start-1, -1) {
			continue
		}
		start, end := m.Start, m.End
		for start > read && m.Start-start < maxHeaderBytes && headerBytes.Has(d.S[start-1]) {
			start--
		}
		for end < len(d.S) && end-start < maxHeaderBytes && headerBytes.Has(d.S[end]) {
			end++
		}
		count := len(d.Pairs)
		read = max(end, d.readTable(start, end))
		for j := i; len(d.Pairs) > count && j < len(d.Mentions.List) && d.Mentions.List[j].Start < end; j++ {
			d.Mentions.List[j].Cues = hint.Cues{} // it speaks of its column, not of the words after it
		}
	}
}

// bordersCell reports whether the name at pos reaches the end of a cell in that direction.
func (d *Detector) bordersCell(pos, step int) bool {
	for n := 0; n < maxPadding && (columnName.Has(d.Byte(pos)) || d.Byte(pos) == ' ' && !d.IsWord(pos+step)); n++ {
		pos += step
	}
	if step < 0 && d.Byte(pos) == ' ' {
		pos--
	}
	return delimiters.Has(d.Byte(pos)) || step > 0 && (d.Byte(pos) == '\n' || d.Byte(pos) == '\r')
}

// readTable reads the rows under S[start:end], if that is a header, and returns their end.
func (d *Detector) readTable(start, end int) int {
	header := d.S[start:end]
	delimiter := header[min(delimiters.Next(header, 0), len(header)-1)]
	rowEnd, pos := byte('\n'), d.lineEnd(end)+1
	switch after := d.Byte(end); {
	case after == ')' && d.Byte(start-1) == '(':
		const keyword = "values"
		rowEnd, pos = ')', d.skipAny(end+1, " \r\n\t")+len(keyword)
		if pos > len(d.S) || !strings.EqualFold(d.S[pos-len(keyword):pos], keyword) {
			return 0
		}
	case after != '\n' && after != '\r' || pos >= len(d.S) || !delimiters.Has(delimiter) || start > 0 && !strings.Contains("\n:", d.S[start-1:start]):
		return 0
	case delimiter == '|' && strings.ContainsAny(header, " "):
		if strings.Trim(d.S[pos:d.lineEnd(pos)], "-+:| \r") != "" {
			return 0
		}
		pos = d.lineEnd(pos) + 1
	case strings.Contains(header, string(delimiter)+" "), d.Byte(start-1) == '\n' && d.delimited(start-1, delimiter):
		return 0 // a sentence, or one row among others
	}
	t := table{delimiter: delimiter, rowEnd: rowEnd}
	for name := range strings.SplitSeq(header, string(delimiter)) {
		// A line of code may end in a comma or a semicolon. Only the first column, an index, may have no name.
		if t.columns == maxColumns || name == "" && t.columns > 0 && delimiter != '|' {
			return 0
		}
		t.keys[t.columns] = d.Keys.Of(strings.Trim(name, " *\"`")).Key
		t.columns++
	}
	for pos < len(d.S) {
		count := len(d.Pairs)
		next, whole := d.readRow(&t, pos)
		if !whole {
			d.Pairs = d.Pairs[:count]
			if t.rowEnd == ')' {
				return next // it may be far, and is not to be read twice
			}
			break
		}
		pos = next
	}
	return min(pos, len(d.S))
}

// readRow reads the row at pos. whole says that it has a cell for each column, or is cut off.
func (d *Detector) readRow(t *table, pos int) (next int, whole bool) {
	if t.rowEnd == ')' {
		if pos = d.skipAny(pos, " \r\n\t,") + 1; d.Byte(pos-1) != '(' {
			return pos - 1, false
		}
	}
	for column := range t.columns {
		var start, end int
		start, end, pos = d.readCell(t, pos)
		// SQL quotes its literals. The rest is parameters and functions.
		isLiteral := t.rowEnd != ')' || d.Byte(start-1) == '\'' || scan.IsDigit(d.Byte(start))
		if key := &t.keys[column]; start < end && isLiteral && key.Says() {
			d.Pairs = append(d.Pairs, site.Pair{Key: key.For(d.S[start:end]), KeyStart: start, Start: start, End: end, Closed: true, Mark: ','})
		}
		if pos == len(d.S) || d.S[pos] == t.rowEnd {
			return pos + 1, column == t.columns-1 || column > 0 && pos == len(d.S)
		}
		pos++
	}
	return pos, false
}

// readCell returns the value at pos, without its padding and quotes, and where its cell ends.
func (d *Detector) readCell(t *table, pos int) (start, end, stop int) {
	const longestQuoted = 1024
	start = d.skipAny(pos, " ")
	stop, end = start, -1
	if quote := d.Byte(start); isQuote(quote) {
		for i := start + 1; i < min(len(d.S), start+longestQuoted) && end < 0; i++ {
			if d.S[i] == quote && d.Byte(i+1) == quote {
				i++
			} else if d.S[i] == quote {
				start, end, stop = start+1, i, i
			}
		}
	}
	for inCall := false; stop < len(d.S) && (inCall || d.S[stop] != t.delimiter && d.S[stop] != t.rowEnd); stop++ {
		inCall = t.rowEnd == ')' && (d.S[stop] == '(' || inCall && d.S[stop] != ')') // now()
	}
	if end < 0 {
		end = start + len(strings.TrimRight(d.S[start:stop], " \r"))
	}
	return start, end, stop
}

// delimited reports whether the line that ends at pos has the delimiter, and no space after it.
func (d *Detector) delimited(pos int, delimiter byte) bool {
	line := d.S[max(0, pos-maxHeaderBytes):pos]
	at := strings.LastIndexAny(line, "\n"+string(delimiter))
	return at >= 0 && line[at] == delimiter && !strings.HasPrefix(line[at+1:], " ")
}

func (d *Detector) lineEnd(pos int) int {
	s := d.S[:min(len(d.S), pos+2*maxHeaderBytes)]
	if n := strings.IndexByte(s[pos:], '\n'); n >= 0 {
		return pos + n
	}
	return len(s)
}

func (d *Detector) skipAny(pos int, members string) int {
	return len(d.S) - len(strings.TrimLeft(d.S[pos:], members))
}
