package detect

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// This file tells a table's header from other lines, and reads its names.

// hasRuledColumn reports whether the user's settings speak of a name in header, which then needs no cue.
func (d *Detector) hasRuledColumn(header string) bool {
	delimiter := delimiterOf(header)
	for name := range strings.SplitSeq(header, string(delimiter)) {
		if key := d.keyOfColumn(name); delimiter != ' ' && (key.Action != hint.Screen || key.Context != 0) {
			return true
		}
	}
	return false
}

// endsCell reports whether the name that goes on at pos is a column's, as far as the next bytes tell.
func (d *Detector) endsCell(pos int) bool {
	for stop := pos + maxPadding; pos < stop && (columnName.Has(d.Byte(pos)) || d.Byte(pos) == ' ' && !d.IsWord(pos+1)); {
		pos++
	}
	if end := d.remarkEnd(pos); end > pos {
		pos = d.skipAny(end, " \"")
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

// isPlainlyHeader reports whether a line is nothing but short names, enough of which have a cue.
func (d *Detector) isPlainlyHeader(header string, delimiter byte) bool {
	cued := 0
	for name := range strings.SplitSeq(header, string(delimiter)) {
		if name = strings.Trim(name, " *\"`"); !isColumnName(name) {
			return false
		}
		if key := d.Keys.Of(name).Key; key.Cues.Any() || key.Has(hint.Secret) {
			cued++
		}
	}
	// A spreadsheet's export may end each line in a delimiter.
	return cued >= 2 || cued == 1 && header[len(header)-1] == delimiter && !scan.IsSpace(header[0]) && !strings.Contains(header, string(delimiter)+" ")
}

func isColumnName(name string) bool {
	return strings.Count(name, " ") < maxKeyWords && !strings.HasPrefix(name, "and ") && (name == "" || !scan.IsDigit(name[0]))
}

func delimiterOf(header string) byte {
	if first := delimiters.Next(header, 0); first < len(header) {
		return header[first]
	}
	return ' '
}

// headerStart returns where the names before pos start, going back no further than from.
func (d *Detector) headerStart(from, pos int) int {
	for ; pos > from; pos-- {
		if c := d.S[pos-1]; c == ')' {
			open := strings.LastIndexByte(d.S[max(from, pos-maxPadding):pos], '(')
			if open += max(from, pos-maxPadding); d.remarkEnd(open) != pos {
				break
			}
			pos = open + 1
		} else if !headerBytes.Has(c) {
			break
		}
	}
	return pos
}

func (d *Detector) headerEnd(pos int) int {
	for stop := min(len(d.S), pos+maxHeaderBytes); ; {
		pos = headerBytes.Skip(d.S[:stop], pos)
		end := d.remarkEnd(pos)
		if end == pos || end > stop {
			return pos
		}
		pos = end
	}
}

// remarkEnd returns the end of the brackets at pos if they end a column's name, as in "Phone (mobile),". Else it returns pos.
func (d *Detector) remarkEnd(pos int) int {
	if d.Byte(pos) != '(' || d.Byte(pos-1) != ' ' {
		return pos
	}
	end := remarkStops.Next(d.S[:min(len(d.S), pos+maxPadding)], pos+1)
	if next := d.skipAny(min(end+1, len(d.S)), " \""); d.Byte(end) != ')' || !delimiters.Has(d.Byte(next)) && !lineEnds.Has(d.Byte(next)) {
		return pos
	}
	return end + 1
}

func (d *Detector) keyOfColumn(name string) hint.Key {
	name, _, _ = strings.Cut(name, " (")
	return d.Keys.Of(strings.Trim(name, " *\"`[]\r\n\t")).Key
}
