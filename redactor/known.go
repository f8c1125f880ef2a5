package redactor

import "github.com/scrim/scrim/redactor/internal/site"

// Known is values that were confirmed outside a record, for [Record.Know]. They
// are indexed once, not for each record. The zero value is empty, and a Known
// serves one goroutine.
type Known struct {
	values   []knownValue
	indexed  int // how many of values the spreader has
	spreader *spreader
	matches  []site.Match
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
	k.spreader.forgetAnchors()
	for _, n := range rec.spreader.needles {
		k.spreader.add(n.text, n.rule, n.score)
	}
	k.spreader.index()
	rec.spreader.reset()
}

// findNeedles leaves in rec.matches the places where text holds a value of the record or a known one.
func (rec *Record) findNeedles(text string) bool {
	rec.matches = rec.matches[:0]
	if s := &rec.spreader; len(s.needles) > 0 && len(text) >= s.shortest {
		rec.matches = s.find(text, rec.matches)
	}
	for _, k := range rec.known {
		k.matches = k.spreader.find(text, k.matches[:0])
		rec.matches = append(rec.matches, k.matches...)
	}
	return len(rec.matches) > 0
}
