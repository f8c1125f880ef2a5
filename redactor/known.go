package redactor

import "github.com/scrim/scrim/redactor/internal/site"

// Known is values that were confirmed outside a record, for [Record.Know]. They
// are indexed once, not for each record. The zero value is empty, and a Known
// serves one goroutine.
type Known struct {
	values   []knownValue
	indexed  int // how many of values the spreader has
	spreader *spreader
}

type knownValue struct{ entity, value string }

// Add adds a value. It keeps the string.
func (k *Known) Add(entity, value string) { k.values = append(k.values, knownValue{entity, value}) }

// Know has the record spread the known values too, until Reset.
func (rec *Record) Know(k *Known) {
	if k.indexed < len(k.values) {
		k.index(rec)
	}
	if k.spreader != nil {
		rec.known = append(rec.known, k)
	}
}

// index borrows the record's spreader, which is empty until Screen, to pick the needles.
func (k *Known) index(rec *Record) {
	for _, known := range k.values[k.indexed:] {
		if entity := rec.r.entities[known.entity]; entity != nil {
			rec.addNeedles(&hit{Match: site.Match{Rule: &site.Rule{Entity: entity, Name: "known", Score: 1}, Score: 1}}, known.value)
		}
	}
	k.indexed = len(k.values)
	if len(rec.spreader.needles) == 0 {
		return
	}
	if k.spreader == nil {
		k.spreader = &spreader{}
	}
	for _, n := range rec.spreader.needles {
		k.spreader.add(n.text, n.rule, n.score)
	}
	rec.spreader.reset()
}
