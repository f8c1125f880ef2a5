package detect

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// A column's name is the key of its cells, in CSV, in a Markdown or lined-up table and in
// SQL's INSERT. A header shows itself by a cue, such as "dob" or "insert into", so other text costs nothing.

const (
	maxColumns     = 49
	maxHeaderBytes = 768
)

var (
	columnName  = scan.NewSet("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.#*\"`", true)
	headerBytes = scan.NewSet("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.#*\"` ,;|\t?%", true)
	sqlNames    = scan.NewSet("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.#\"`[] ,\t\r\n", true)
	numberBytes = scan.SetOf("0123456789+-./() ")
	insert      = hint.NewTextCue("insert into")
	remarkStops = scan.SetOf("(),;|\t\r\n")
	lineEnds    = scan.SetOf("\r\n")
	delimiters  = scan.SetOf(",;|\t")
)

// findTables adds the cells of the tables whose headers have a cue to the pairs.
func (d *Detector) findTables() {
	read := 0
	if d.LastTable.End = 0; d.Above != "" {
		read = d.readUnder(d.Above, d.lineEnd(0)+1)
	}
	if d.Keys.Policy != nil && d.Above == "" && d.hasRuledColumn(d.S[:d.headerEnd(0)]) {
		read = d.readLines(0, d.headerEnd(0))
	}
	for i := range d.Mentions.List {
		switch m := &d.Mentions.List[i]; {
		case m.Start < read:
		case isQuote(d.Lower[m.End]) && d.readQuoted(m):
		case m.Cues.Has(insert):
			read = d.readInsert(i)
		case d.Lower[m.End] == ' ' && d.Lower[m.End+1] > '@' && d.Lower[m.End+1] != '|': // a sentence goes on
		case d.endsCell(m.End), d.endsSpacedCell(i):
			read = d.readHeader(i, read, true)
		case d.endsAlignedCell(m):
			read = d.readHeader(i, read, false)
		case lineEnds.Has(d.Byte(m.End)), d.Byte(m.End) == ':' && lineEnds.Has(d.Byte(m.End+1)):
			read = d.readList(m)
		}
	}
}

// readList gives a cue that is a line of its own to the lines of numbers under it, and returns how far it read.
func (d *Detector) readList(m *hint.Mention) int {
	if m.Start > 0 && !lineEnds.Has(d.S[m.Start-1]) {
		return 0
	}
	key := d.Keys.Of(d.S[m.Start:m.End]).Key
	if key.Has(hint.OfValue) || !key.Cues.Any() { // only cues leave it to the detectors to confirm a value
		return 0
	}
	pos := d.lineEnd(m.End) + 1
	for ; pos < len(d.S); pos = d.lineEnd(pos) + 1 {
		end := numberBytes.Skip(d.S[:min(len(d.S), pos+maxKeyBytes)], pos)
		if !d.HasDigit(pos, end) || end < len(d.S) && !lineEnds.Has(d.S[end]) {
			break
		}
		d.Pairs = append(d.Pairs, cell(key, pos, end))
	}
	return pos
}

// readHeader reads the table whose header may hold mention i and starts after from. It returns how far it read.
func (d *Detector) readHeader(i, from int, mayBeDelimited bool) int {
	mentions := d.Mentions.List[i:]
	start := d.headerStart(max(from, mentions[0].Start-maxHeaderBytes), mentions[0].Start)
	end := d.headerEnd(mentions[0].End)
	if !mayBeDelimited && delimiterOf(d.S[start:end]) != ' ' {
		return end
	}
	count := len(d.Pairs)
	read := max(end, d.readLines(start, end))
	if len(d.Pairs) > count {
		silence(mentions, end)
	}
	return read
}

// silence takes the cues from the mentions before end, which speak of their columns and not of the words after them.
func silence(mentions []hint.Mention, end int) {
	for i := 0; i < len(mentions) && mentions[i].Start < end; i++ {
		mentions[i].Cues = hint.Cues{}
	}
}

// readInsert reads the statement that mention i starts, and returns how far it read.
func (d *Detector) readInsert(i int) int {
	const keyword = "values"
	mentions := d.Mentions.List[i:]
	s := d.S[:min(len(d.S), mentions[0].End+maxHeaderBytes)]
	start := sqlNames.Skip(s, mentions[0].End) + 1
	end := sqlNames.Skip(d.S[:min(len(d.S), start+maxHeaderBytes)], start)
	if d.Byte(start-1) != '(' || d.Byte(end) != ')' {
		return start - 1
	}
	pos := d.skipAny(end+1, " \r\n\t") + len(keyword)
	if pos > len(d.S) || !strings.EqualFold(d.S[pos-len(keyword):pos], keyword) {
		return end
	}
	count := len(d.Pairs)
	pos = min(max(pos, d.readRows(&table{delimiter: ',', rowEnd: ')'}, d.S[start:end], pos)), len(d.S))
	if len(d.Pairs) > count {
		silence(mentions, end)
	}
	return pos
}

// readLines reads the lines under S[start:end], if that is a header, and returns how far it read.
func (d *Detector) readLines(start, end int) int {
	header := d.S[start:end]
	pos := d.lineEnd(end) + 1
	if pos > end+len("\r\n") || pos >= len(d.S) || start > 0 && !lineEnds.Has(d.S[start-1]) && d.S[start-1] != ':' {
		return 0
	}
	switch delimiter := delimiterOf(header); {
	case delimiter == '\t' && !strings.Contains(strings.TrimSpace(header), "\t"): // indented code
		return 0
	case delimiter == ' ':
		if strings.Trim(d.S[pos:d.lineEnd(pos)], "-= \r") == "" { // a rule
			pos = min(d.lineEnd(pos)+1, len(d.S))
		}
		if !d.isAlignedHeader(header, pos) {
			return 0
		}
	case delimiter == '|' && strings.Contains(header, " "):
		if strings.Trim(d.S[pos:d.lineEnd(pos)], "-+:| \r") != "" {
			return 0
		}
		pos = d.lineEnd(pos) + 1
	case strings.Contains(header, string(delimiter)+" "), strings.HasSuffix(header, string(delimiter)) && delimiter != '|',
		lineEnds.Has(d.Byte(start-1)) && d.delimited(start-1, delimiter):
		// It may be a sentence, a line of code, or one row among others. Then the row under it has no number.
		if !d.HasDigit(pos, d.lineEnd(pos)) || !d.isPlainlyHeader(header, delimiter) {
			return 0
		}
	}
	return d.readUnder(header, pos)
}

// readUnder reads the lines from pos on as the rows under header, and returns how far it read.
func (d *Detector) readUnder(header string, pos int) int {
	t := table{delimiter: delimiterOf(header), rowEnd: '\n'}
	if d.Byte(pos-1) == '\r' {
		t.rowEnd = '\r'
	}
	if t.delimiter == ' ' && d.hasIndex(header, pos) {
		t.columns = 1
	}
	end := d.readRows(&t, header, pos)
	if end > pos {
		d.LastTable.Header, d.LastTable.End = header, end
	}
	return end
}

// delimited reports whether the line that ends at pos has the delimiter, and no space after it.
func (d *Detector) delimited(pos int, delimiter byte) bool {
	line := d.S[max(0, pos-maxHeaderBytes):pos]
	at := strings.LastIndexAny(strings.TrimSuffix(line, "\r"), "\r\n"+string(delimiter))
	return at >= 0 && line[at] == delimiter && !strings.HasPrefix(line[at+1:], " ")
}

// lineEnd returns the offset of the last byte of the next line break.
func (d *Detector) lineEnd(pos int) int {
	s := d.S[:min(len(d.S), pos+2*maxHeaderBytes)]
	end := lineEnds.Next(s, pos)
	if strings.HasPrefix(s[end:], "\r\n") {
		end++
	}
	return end
}

func (d *Detector) skipAny(pos int, members string) int {
	return len(d.S) - len(strings.TrimLeft(d.S[pos:], members))
}
