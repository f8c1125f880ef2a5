package detect

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// A statement's parameters are logged apart from it. Each takes the key of its placeholder: password = $2.

// LongestStatement is how much of a statement, and of its parameters, is read.
const LongestStatement = 2048

// bind is a placeholder whose key announces something.
type bind struct {
	key hint.Key
	pos int
}

// ParameterKeys has the key of each of a statement's parameters, from the first.
type ParameterKeys [maxColumns]hint.Key

// noteBind reports whether the value at pos is a placeholder, by itself or in a call such as sha2(?, 256).
func (d *Detector) noteBind(key hint.Key, pos int) bool {
	if pos = d.pastWrapper(d.S, pos); pos == len(d.S) || !d.isNumbered(pos) && !d.isUnnumbered(pos) {
		return false
	}
	d.binds = append(d.binds, bind{key, pos})
	return true
}

// isNumbered reports whether $1 or Oracle's :1 stands at pos.
func (d *Detector) isNumbered(pos int) bool {
	return (d.S[pos] == '$' || d.S[pos] == ':') && scan.IsDigit(d.Byte(pos+1))
}

var (
	unnumberedStarts = scan.SetOf("?%")
	beforeUnnumbered = scan.SetOf(" (,=<>\t\n")
)

// isUnnumbered reports whether ? or %s stands at pos.
func (d *Detector) isUnnumbered(pos int) bool {
	return (d.S[pos] == '?' || d.S[pos] == '%' && d.Byte(pos+1) == 's') && beforeUnnumbered.Has(d.Byte(pos-1))
}

// KeysOfParameters reads a statement.
func (d *Detector) KeysOfParameters(statement string) (keys ParameterKeys) {
	d.Announce(hint.Key{}, statement[:min(len(statement), LongestStatement)])
	d.fillKeys(&keys, d.binds, 0)
	return keys
}

// fillKeys takes the binds of a statement that starts at from.
func (d *Detector) fillKeys(keys *ParameterKeys, binds []bind, from int) {
	earlier := 0
	for _, b := range binds {
		for from = unnumberedStarts.Next(d.S[:b.pos], from); from < b.pos; from = unnumberedStarts.Next(d.S[:b.pos], from+1) {
			if d.isUnnumbered(from) {
				earlier++
			}
		}
		index := earlier
		if d.isNumbered(b.pos) {
			index, _ = d.indexAt(b.pos)
		}
		if uint(index) < uint(len(keys)) {
			keys[index] = b.key
		}
	}
}

// indexAt reads the $1 at pos as 0.
func (d *Detector) indexAt(pos int) (index, end int) {
	end = d.DigitsEnd(pos + 1)
	number, _ := strconv.Atoi(d.S[pos+1 : end])
	return number - 1, end
}

// parameterLeads open the parameters in the logs of SQLAlchemy, PostgreSQL, TypeORM, Prisma, Django and Ecto.
var parameterLeads = [][]byte{[]byte("parameters: "), []byte("params: "), []byte("args="), []byte(`) ["`)}

// findParameters adds the pairs of the parameters that follow statements in the text.
func (d *Detector) findParameters() {
	slices.SortFunc(d.binds, func(a, b bind) int { return a.pos - b.pos })
	for binds, read := d.binds, 0; len(binds) > 0; {
		first := binds[0].pos
		lead, list := min(len(d.S), first+LongestStatement), 0
		for _, words := range parameterLeads {
			if at := bytes.Index(d.Lower[first:lead], words); at >= 0 {
				lead, list = first+at, first+at+len(bytes.TrimSuffix(words, []byte(`["`)))
			}
		}
		from := max(read, first-LongestStatement)
		if read = lead; list > 0 {
			count := countBefore(binds, lead)
			from = d.statementStart(from, binds[count-1].pos)
			t := table{columns: maxColumns, delimiter: ',', limit: list + LongestStatement}
			d.fillKeys((*ParameterKeys)(&t.keys), binds[countBefore(binds, from):count], from)
			read = max(list, d.readParameters(&t, list))
		}
		binds = binds[countBefore(binds, read):]
	}
}

// statementStart returns where the statement that goes on at pos starts, from an offset on: after another, or its parameters.
func (d *Detector) statementStart(from, pos int) int {
	from += strings.LastIndexByte(d.S[from:pos], ';') + 1
	for _, words := range parameterLeads {
		from += bytes.LastIndex(d.Lower[from:pos], words) + 1
	}
	return from
}

func countBefore(binds []bind, pos int) int {
	count, _ := slices.BinarySearchFunc(binds, pos, func(b bind, pos int) int { return b.pos - pos })
	return count
}

// readParameters reads ('a', 1), ["a", 1], [('a', 1), ('b', 2)] or $1 = 'a', $2 = '1'. It returns how far it read.
func (d *Detector) readParameters(t *table, pos int) int {
	if strings.HasPrefix(d.S[pos:], "[(") {
		pos++
	}
	if t.rowEnd = ')'; d.Byte(pos) == '[' {
		t.rowEnd = ']'
	}
	for d.Byte(pos) == '$' {
		index, end := d.indexAt(pos)
		if !strings.HasPrefix(d.S[end:], " = ") {
			return end
		}
		var start int
		if start, end, pos = d.readCell(t, end+len(" = ")); uint(index) < uint(len(t.keys)) && start < end && t.keys[index].Says() {
			d.addCell(t, t.keys[index], start, end)
		}
		pos = d.skipAny(pos, ", ")
	}
	return d.readCells(t, pos)
}
