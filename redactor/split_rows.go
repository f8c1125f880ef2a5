package redactor

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/hint"
)

// Query results and spreadsheets come as arrays of rows. The names of their columns
// stand in the first row or in a member beside them, and are the keys of the cells.

// splitItems splits the items of the array at p.
func (rec *Record) splitItems(t decode.Text, array int, p *place) {
	column, rowColumns := int(p.columns)+1, p.rowColumns
	var item place
	for i := array + 1; i < int(rec.lexer.Tokens[array].Next) && !rec.refused(); i = int(rec.lexer.Tokens[i].Next) {
		rec.placeMember(&item, "")
		if p.columns != 0 && column < int(rec.lexer.Tokens[p.columns].Next) {
			if key := rec.columnKey(t, column); key.Says() && item.key.Action == hint.Screen {
				item.key = key
			}
			column = int(rec.lexer.Tokens[column].Next)
		}
		if rec.lexer.Tokens[i].Kind == decode.Array { // JSON in a string is another text than the columns'
			item.columns = rowColumns
		}
		rec.splitToken(t, i, &item)
		if i == array+1 && rowColumns == 0 && rec.startsTable(t, i) {
			rowColumns = int32(i)
		}
	}
}

// holdsRows reports whether token i is an array that starts with another.
func (rec *Record) holdsRows(i int) bool {
	tokens := rec.lexer.Tokens
	return tokens[i].Kind == decode.Array && int(tokens[i].Next) > i+1 && tokens[i+1].Kind == decode.Array
}

// columnsIn returns the token of the array that names an object's columns, or 0.
func (rec *Record) columnsIn(t decode.Text, object int) int32 {
	for tokens, i := rec.lexer.Tokens, object+1; i < int(tokens[object].Next); i = int(tokens[i+1].Next) {
		if tokens[i+1].Kind == decode.Array && ListsColumns(t.S[tokens[i].From:tokens[i].To]) {
			return int32(i + 1)
		}
	}
	return 0
}

// ListsColumns reports whether an array under key names the cells of the rows beside it.
func ListsColumns(key string) bool {
	switch key {
	case "columns", "cols", "column_names", "columnNames", "header", "headers", "fields":
		return true
	}
	return false
}

// columnKey returns what a column says, which token i gives as a string or as an object's "name".
func (rec *Record) columnKey(t decode.Text, i int) hint.Key {
	const mostMembers = 4
	tokens := rec.lexer.Tokens
	if end := int(tokens[i].Next); tokens[i].Kind == decode.Object {
		i++
		for tries := 1; i < end && t.S[tokens[i].From:tokens[i].To] != "name"; tries++ {
			if i = int(tokens[i+1].Next); tries == mostMembers {
				i = end
			}
		}
		if i++; i >= end {
			return hint.Key{}
		}
	}
	if name := t.S[tokens[i].From:tokens[i].To]; tokens[i].Kind == decode.String && len(name) <= longestKey {
		return rec.keyOf(name).Key
	}
	return hint.Key{}
}

// startsTable is IsHeaderRow for a token.
func (rec *Record) startsTable(t decode.Text, row int) bool {
	tokens := rec.lexer.Tokens
	if tokens[row].Kind != decode.Array {
		return false
	}
	cells := make([]string, 0, 16)
	for _, cell := range tokens[row+1 : tokens[row].Next] {
		if cell.Kind != decode.String {
			return false
		}
		cells = append(cells, t.S[cell.From:cell.To])
	}
	return rec.IsHeaderRow(cells)
}

// IsHeaderRow tells an array of column names from a row, and from a pair such as ["password", "swordfish"].
// The name of a cell's column is its [Field.Key].
func (rec *Record) IsHeaderRow(cells []string) bool {
	const mostWords = 3 // as in "date of birth"
	telling, announcing := 0, 0
	for _, cell := range cells {
		if len(cell) > longestKey || strings.Count(cell, " ") >= mostWords {
			continue // a sentence that ends in "password" names no column
		}
		key := rec.keyOf(cell).Key
		if key.Says() {
			telling++
		}
		if key.Announces() {
			announcing++
		}
	}
	const pair = 2
	if len(cells) > pair {
		return telling >= 2
	}
	// Two strings may be a secret under its name, or a turn in a conversation.
	return announcing == pair && !rec.keyOf(cells[0]).Key.Has(hint.Confidential) && (cells[0] != "user" || !strings.Contains(cells[1], " "))
}
