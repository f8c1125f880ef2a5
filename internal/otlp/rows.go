package otlp

import (
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/scrim/scrim/redactor"
)

// This file reads the names of a table's columns from maps and arrays, as the redactor does from JSON.

// mostColumns bounds the work of reading one list of names.
const mostColumns = 256

// columnsIn returns the names that a member of m gives to the cells of its rows.
func columnsIn(m pcommon.Map) []string {
	for key, value := range m.All() {
		if value.Type() == pcommon.ValueTypeSlice && redactor.ListsColumns(key) {
			return namesIn(value.Slice())
		}
	}
	return nil
}

// namesIn reads columns that are strings, or maps with a name.
func namesIn(columns pcommon.Slice) []string {
	names := make([]string, min(columns.Len(), mostColumns))
	for i := range names {
		if column := columns.At(i); column.Type() == pcommon.ValueTypeMap {
			names[i] = stringAt(column.Map(), "name")
		} else {
			names[i] = column.Str()
		}
	}
	return names
}

// headerIn returns the cells of a first row if they name the columns of the others.
func (p *walk) headerIn(row pcommon.Slice) []string {
	for _, cell := range row.All() {
		if cell.Type() != pcommon.ValueTypeStr {
			return nil
		}
	}
	if names := namesIn(row); p.rec.IsHeaderRow(names) {
		return names
	}
	return nil
}

func holdsRows(v pcommon.Value) bool {
	return v.Type() == pcommon.ValueTypeSlice && v.Slice().Len() > 0 && v.Slice().At(0).Type() == pcommon.ValueTypeSlice
}
