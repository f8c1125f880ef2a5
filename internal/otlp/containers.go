package otlp

import (
	"cmp"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/scrim/scrim/redactor"
)

// This file walks maps and arrays.

// attributes walks a map: the attributes of something, or a map inside a value.
func (p *walk) attributes(m pcommon.Map, outer *place) {
	walked := mapWalk{m: m}
	switch {
	case outer.stream != nil || outer.piece || outer.role != redactor.RoleText || p.options.WithholdContent:
		for key, value := range m.All() {
			p.entry(&walked, key, value, outer)
			walked.index++
		}
	case p.writing:
		p.writeOrdinary(&walked, outer)
	default:
		p.readOrdinary(&walked, outer)
	}
	if walked.edits != nil {
		p.editKeys(m, walked.edits, outer.series)
	}
}

// mapWalk is how far the walk of a map has come.
type mapWalk struct {
	m     pcommon.Map
	index int
	edits keyEdits

	columns       []string
	soughtColumns bool
}

// readOrdinary takes a shortcut for each string or int under a key that needs no attention, as most are.
func (p *walk) readOrdinary(walked *mapWalk, outer *place) {
	for key, value := range walked.m.All() {
		text, role := value.Str(), redactor.RoleText
		if text == "" && value.Type() == pcommon.ValueTypeInt {
			text, role = p.digits(value), redactor.RoleNumber
		}
		if text != "" && p.rec.AddAttribute(redactor.Field{Key: key, Role: role, Series: outer.series}, text) {
			p.summary.Bytes += len(key) + len(text)
			p.simple.record(true)
		} else {
			p.simple.record(false)
			p.entry(walked, key, value, outer)
		}
	}
}

// writeOrdinary is the second pass of readOrdinary.
func (p *walk) writeOrdinary(walked *mapWalk, outer *place) {
	for key, value := range walked.m.All() {
		switch {
		case !p.simple.next():
			p.entry(walked, key, value, outer)
		case p.rec.Touched(p.nextSlot):
			p.rewriteSimple(key, value, outer)
		default:
			p.nextSlot++
		}
		walked.index++
	}
}

func (p *walk) rewriteSimple(key string, value pcommon.Value, outer *place) {
	p.value(value, &place{label: cmp.Or(outer.label, key), series: outer.series})
}

// entry walks one key of a map and its value.
func (p *walk) entry(walked *mapWalk, key string, value pcommon.Value, outer *place) {
	at := *outer
	name, action := p.key(key, at.series)
	at.key, at.skip, at.label = key, action == redactor.ActionSkip, cmp.Or(at.label, name)
	if p.options.WithholdContent {
		at.role = contentRole(key, value, outer)
	}
	if value.Type() == pcommon.ValueTypeBytes {
		at.mediaType = p.declaredType(walked.m, key)
	}
	if at.columns, at.rowColumns = nil, nil; !p.writing && holdsRows(value) {
		if !walked.soughtColumns {
			walked.columns, walked.soughtColumns = columnsIn(walked.m), true
		}
		at.rowColumns = walked.columns
	}
	if at.stream != nil {
		at.enterChunkKey(action)
	}
	switch {
	case action == redactor.ActionDrop:
		if p.edit() {
			walked.edits.drop(walked.index)
			p.hits = append(p.hits, Hit{Key: at.label, Withheld: redactor.ReasonPolicy})
		}
	case action == redactor.ActionWithhold && value.Type() != pcommon.ValueTypeStr:
		p.withhold(value, &at, redactor.ReasonPolicy)
	default:
		p.value(value, &at)
	}
	if p.writing && name != key {
		walked.edits.rename(walked.index, name)
	}
}

// nested walks a map or an array, unless it lies deeper than the limit.
func (p *walk) nested(v pcommon.Value, at *place) {
	if !p.enter(at) {
		p.withhold(v, at, redactor.ReasonDepth)
		return
	}
	if v.Type() == pcommon.ValueTypeMap {
		p.foresee(v.Map())
		p.attributes(v.Map(), at)
	} else {
		p.items(v.Slice(), *at)
	}
	if !p.writing {
		p.rec.Leave()
	}
}

// foresee shows the redactor the members that may name a value before them.
func (p *walk) foresee(m pcommon.Map) {
	if p.writing {
		return
	}
	for key, value := range m.All() {
		if text := value.Str(); text != "" {
			p.rec.Foresee(key, text)
		} else if key == "loc" && value.Type() == pcommon.ValueTypeSlice { // the path in a validation error
			for _, step := range value.Slice().All() {
				p.rec.Foresee(key, step.Str())
			}
		}
	}
}

func (p *walk) enter(at *place) bool {
	if p.writing {
		return p.entered.next()
	}
	return p.entered.record(p.rec.Enter(at.field()))
}

func (p *walk) items(items pcommon.Slice, at place) {
	if at.stream == nil && namesChunks(at.key) && items.Len() > 0 && items.At(0).Type() == pcommon.ValueTypeStr {
		at.stream, at.piece = &stream{name: p.newStreamName()}, true
	}
	columns, rowColumns := at.columns, at.rowColumns
	at.rowColumns = nil
	for i, item := range items.All() {
		// Only the first pass knows the columns. An array's key could make the passes differ, by naming a stream.
		if at.key, at.columns = "", rowColumns; i < len(columns) && item.Type() != pcommon.ValueTypeSlice {
			at.key = columns[i]
		}
		p.value(item, &at)
		if i == 0 && rowColumns == nil && !p.writing && item.Type() == pcommon.ValueTypeSlice {
			rowColumns = p.headerIn(item.Slice())
		}
	}
}
