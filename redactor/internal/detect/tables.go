package detect

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// A column's name is the key of its cells, in CSV, in a Markdown table and in
// SQL's INSERT. A header shows itself by a cue, such as "dob" or "insert into", so other text costs nothing.

const (
	maxColumns     = 48
	maxHeaderBytes = 768
)

var (
	columnName  = scan.NewSet("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.#*\"`", true)
	headerBytes = scan.NewSet("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.#*\"` ,;|\t", true)
	insert      = hint.NewTextCue("insert into")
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
	if d.LastTable.End = 0; d.Above != "" {
		read = d.readUnder(d.Above, d.lineEnd(0)+1)
	}
	for i := range d.Mentions.List {
		switch m := &d.Mentions.List[i]; {
		case m.Start < read:
		case m.Cues.Has(insert):
			read = d.readInsert(m.End)
		case d.endsCell(m.End), d.endsSpacedCell(i):
			start, end := m.Start, d.headerEnd(m.End)
			for start > read && m.Start-start < maxHeaderBytes && headerBytes.Has(d.S[start-1]) {
				start--
			}
			count := len(d.Pairs)
			read = max(end, d.readLines(start, end))
			for j := i; len(d.Pairs) > count && j < len(d.Mentions.List) && d.Mentions.List[j].Start < end; j++ {
				d.Mentions.List[j].Cues = hint.Cues{} // it speaks of its column, not of the words after it
			}
		}
	}
}

// endsCell reports whether the name that goes on at pos is a column's, as far as the next bytes tell.
func (d *Detector) endsCell(pos int) bool {
	for stop := pos + maxPadding; pos < stop && (columnName.Has(d.Byte(pos)) || d.Byte(pos) == ' ' && !d.IsWord(pos+1)); {
		pos++
	}
	if c := d.Byte(pos); c == '\n' || c == '\r' { // the last column
		for stop := pos - maxPadding; pos > stop && headerBytes.Has(d.Byte(pos-1)) && !delimiters.Has(d.Byte(pos)); {
			pos--
		}
	}
	return d.Byte(pos) == '|' || delimiters.Has(d.Byte(pos)) && d.Byte(pos+1) != ' '
}

// endsSpacedCell is endsCell for "phone, dob", where the next mention has to be a cell too.
func (d *Detector) endsSpacedCell(i int) bool {
	list := d.Mentions.List
	return delimiters.Has(d.Byte(list[i].End)) && i+1 < len(list) && list[i+1].Start-list[i].End < 2*maxPadding
}

// isPlainlyHeader reports whether a line is nothing but short names, two or more of which have a cue.
func (d *Detector) isPlainlyHeader(header string, delimiter byte) bool {
	cued := 0
	for name := range strings.SplitSeq(header, string(delimiter)) {
		if name = strings.Trim(name, " *\"`"); strings.Count(name, " ") >= maxKeyWords || strings.HasPrefix(name, "and ") || name != "" && scan.IsDigit(name[0]) {
			return false
		}
		if key := d.Keys.Of(name).Key; key.Cues != (hint.Cues{}) || key.Has(hint.Secret) {
			cued++
		}
	}
	return cued >= 2
}

func (d *Detector) headerEnd(pos int) int {
	for stop := pos + maxHeaderBytes; pos < stop && headerBytes.Has(d.Byte(pos)); {
		pos++
	}
	return pos
}

// readInsert reads the statement whose table is named at pos, and returns how far it read.
func (d *Detector) readInsert(pos int) int {
	const keyword = "values"
	start := d.headerEnd(pos) + 1
	end := d.headerEnd(start)
	if d.Byte(start-1) != '(' || d.Byte(end) != ')' {
		return start - 1
	}
	pos = d.skipAny(end+1, " \r\n\t") + len(keyword)
	if pos > len(d.S) || !strings.EqualFold(d.S[pos-len(keyword):pos], keyword) {
		return end
	}
	return d.readRows(&table{delimiter: ',', rowEnd: ')'}, d.S[start:end], pos)
}

// readLines reads the lines under S[start:end], if that is a header, and returns how far it read.
func (d *Detector) readLines(start, end int) int {
	header := d.S[start:end]
	first, pos := delimiters.Next(header, 0), d.lineEnd(end)+1
	if first == len(header) || pos > end+len("\r\n") || pos >= len(d.S) || start > 0 && d.S[start-1] != '\n' && d.S[start-1] != ':' {
		return 0
	}
	switch delimiter := header[first]; {
	case delimiter == '|' && strings.Contains(header, " "):
		if strings.Trim(d.S[pos:d.lineEnd(pos)], "-+:| \r") != "" {
			return 0
		}
		pos = d.lineEnd(pos) + 1
	case strings.Contains(header, string(delimiter)+" "), strings.HasSuffix(header, string(delimiter)) && delimiter != '|',
		d.Byte(start-1) == '\n' && d.delimited(start-1, delimiter):
		// It may be a sentence, a line of code, or one row among others. Then the row under it has no number.
		if !d.HasDigit(pos, d.lineEnd(pos)) || !d.isPlainlyHeader(header, delimiter) {
			return 0
		}
	}
	return d.readUnder(header, pos)
}

// readUnder reads the lines from pos on as the rows under header, and returns how far it read.
func (d *Detector) readUnder(header string, pos int) int {
	end := d.readRows(&table{delimiter: header[delimiters.Next(header, 0)], rowEnd: '\n'}, header, pos)
	if end > pos {
		d.LastTable.Header, d.LastTable.End = header, end
	}
	return end
}

// readRows reads the rows from pos on, and returns how far it read.
func (d *Detector) readRows(t *table, header string, pos int) int {
	for name := range strings.SplitSeq(header, string(t.delimiter)) {
		if t.columns == maxColumns {
			return 0
		}
		t.keys[t.columns] = d.Keys.Of(strings.Trim(name, " *\"`")).Key
		t.columns++
	}
	for pos < len(d.S) {
		count := len(d.Pairs)
		next, whole := d.readRow(t, d.pastBlankLine(t, pos))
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

// pastBlankLine returns the start of the next line if the one at pos is blank and a row with a number follows. Else it returns pos.
func (d *Detector) pastBlankLine(t *table, pos int) int {
	if t.rowEnd != '\n' || d.Byte(pos) > ' ' {
		return pos
	}
	end := d.lineEnd(pos)
	if end+1 >= len(d.S) || strings.TrimSpace(d.S[pos:end]) != "" || !d.HasDigit(end, d.lineEnd(end+1)) || t.columns < 3 {
		return pos
	}
	return end + 1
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
