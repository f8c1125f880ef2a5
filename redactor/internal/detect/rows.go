package detect

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file turns the cells under a known header into pairs.

// table is what a header says of the rows under it.
type table struct {
	keys      [maxColumns]hint.Key
	columns   int  // maxColumns stands for any number
	delimiter byte // a space stands for alignedGap
	rowEnd    byte // a closing bracket, or the last byte of a line break
	bare      bool // values in brackets need no quotes
	limit     int  // of the text to read, if not 0
}

func (t *table) rowStart() byte { return "(["[strings.IndexByte(")]", t.rowEnd)] }

func (t *table) isBracketed() bool { return t.rowEnd > ' ' }

// cell returns the pair of a value whose key stands elsewhere, such as in a header.
func cell(key hint.Key, start, end int) site.Pair {
	return site.Pair{Key: key, KeyStart: start, Start: start, End: end, Closed: true, Mark: ','}
}

// readRows reads the rows from pos on, and returns how far it read.
func (d *Detector) readRows(t *table, header string, pos int) int {
	separator := string(t.delimiter)
	if t.delimiter == ' ' {
		separator = alignedGap
	}
	for name := range strings.SplitSeq(header, separator) {
		if t.columns == maxColumns-1 {
			return 0
		}
		if t.delimiter == ' ' && strings.TrimSpace(name) == "" {
			continue
		}
		t.keys[t.columns] = d.keyOfColumn(name)
		t.columns++
	}
	return d.readCells(t, pos)
}

// readCells is readRows for a table that has its keys.
func (d *Detector) readCells(t *table, pos int) int {
	for pos < len(d.S) {
		count := len(d.Pairs)
		next, whole := d.readRow(t, d.pastBlankLine(t, pos))
		if !whole {
			d.Pairs = d.Pairs[:count]
			if t.isBracketed() {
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
	if t.isBracketed() || d.Byte(pos) > ' ' {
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
	if t.isBracketed() {
		if pos = d.skipAny(pos, " \r\n\t,") + 1; d.Byte(pos-1) != t.rowStart() {
			return pos - 1, false
		}
	}
	rowStart := pos
	for column := range t.columns {
		var start, end int
		start, end, pos = d.readCell(t, pos)
		if key := &t.keys[column]; start < end && key.Says() {
			d.addCell(t, *key, start, end)
		}
		if pos == len(d.S) || d.S[pos] == t.rowEnd {
			return pos + 1, column == t.columns-1 || t.columns == maxColumns || column > 0 && (pos == len(d.S) || d.isShortRow(t, rowStart, pos))
		}
		pos++
	}
	return pos, false
}

func (d *Detector) addCell(t *table, key hint.Key, start, end int) {
	// SQL quotes its literals. The rest is parameters and functions.
	if t.isBracketed() && !t.bare && !isQuote(d.Byte(start-1)) && !scan.IsDigit(d.S[start]) {
		if d.noteBind(key, start) {
			return
		}
		from, to, ok := d.unwrap(key, start)
		if ok {
			start, end = from, to
		} else if !key.Cues.Any() || key.Has(hint.OfValue) || !d.HasDigit(start, end) { // but date(1985, 3, 5)
			return
		}
	}
	d.Pairs = append(d.Pairs, cell(key.For(d.S[start:end]), start, end))
}

// isShortRow tells a row whose writer left out the empty cells at its end from a sentence after the table.
func (d *Detector) isShortRow(t *table, start, end int) bool {
	return !t.isBracketed() && t.delimiter != ' ' && d.HasDigit(start, end) && !strings.Contains(d.S[start:end], string(t.delimiter)+" ")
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
	for inCall := false; stop < len(d.S) && (t.limit == 0 || stop < t.limit) && (inCall || !d.partsCells(t, stop) && d.S[stop] != t.rowEnd); stop++ {
		inCall = t.isBracketed() && (scan.OneOf(d.S[stop], "([") || inCall && !scan.OneOf(d.S[stop], ")]")) // now()
	}
	if end < 0 {
		end = start + len(strings.TrimRight(d.S[start:stop], " \r"))
	}
	if t.delimiter == ' ' { // the last cell may be padded too
		if next := d.skipAny(stop, " \r"); next == len(d.S) || d.S[next] == '\n' {
			stop = next
		}
	}
	return start, end, stop
}

func (d *Detector) partsCells(t *table, pos int) bool {
	return d.S[pos] == t.delimiter && (t.delimiter != ' ' || d.Byte(pos+1) == ' ')
}
