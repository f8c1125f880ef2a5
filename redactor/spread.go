package redactor

import (
	"slices"

	"github.com/scrim/scrim/redactor/internal/grow"
	"github.com/scrim/scrim/redactor/internal/hint"
)

// span is a part of a leaf.
type span struct{ start, end int32 }

// spread finds each confirmed value wherever else it stands in the record.
func (rec *Record) spread() {
	s := &rec.spreader
	s.reserve(min(len(rec.hits), maxPooledItems)) // more may be the same few
	for i := range rec.hits {
		if h := &rec.hits[i]; h.Rule.Entity != nil && h.Rule != mediaRule {
			rec.addNeedles(h, rec.leaves[h.leaf].text.S[h.Start:h.End])
		}
	}
	if len(s.needles)+len(rec.known) > 0 {
		shortest := s.shortest
		if len(rec.known) > 0 {
			shortest = 0
		}
		for i := range rec.leaves {
			if l := &rec.leaves[i]; len(l.text.S) >= shortest && l.flags&sealed == 0 && !l.key.Has(identifying) && rec.values[l.value].fault == noFault {
				rec.spreadInto(int32(i))
			}
		}
		for i := rec.nextClean(0, shortest); i < len(rec.values); i = rec.nextClean(i+1, shortest) {
			if v := &rec.values[i]; rec.findNeedles(v.text, nil) && rec.reopen(i) {
				rec.spreadInto(v.firstLeaf)
			}
		}
	}
	s.reset()
}

// nextClean returns the first clean value from index on that something of that size may be spread into.
func (rec *Record) nextClean(index, size int) int {
	for values := rec.values; uint(index) < uint(len(values)); index++ {
		if v := &values[index]; len(v.text) >= size && v.clean && v.fault == noFault && v.hints&identifying == 0 {
			break
		}
	}
	return index
}

// identifying is the hints of the values that nothing is spread into.
const identifying = hint.Identifier | hint.Infrastructure

func (rec *Record) spreadInto(index int32) {
	l := &rec.leaves[index]
	// Most matches would be the confirmed values themselves.
	rec.covered, rec.shields = rec.covered[:0], rec.shields[:0]
	for i := l.lastHit; i != 0; i = rec.hits[i-1].previous {
		switch h := &rec.hits[i-1]; {
		case h.Rule == shieldRule:
			rec.shields = append(rec.shields, h.Match)
		case h.Rule.Entity == nil || rec.r.keeps(h.Rule.Entity):
		case h.End-h.Start == len(l.text.S):
			return
		default:
			rec.covered = grow.Append(rec.covered, span{int32(h.Start), int32(h.End)})
		}
	}
	if slices.Reverse(rec.covered); !rec.findNeedles(l.text.S, rec.covered) {
		return
	}
	rec.cutShields(l.text.S)
	// Each goes in its place in the leaf's list, so that merging has nothing to sort.
	rec.hits = grow.Room(rec.hits, len(rec.matches))
	link := &l.lastHit
	for _, match := range slices.Backward(rec.matches) {
		for *link != 0 && rec.hits[*link-1].Start > match.Start {
			link = &rec.hits[*link-1].previous
		}
		rec.hits = append(rec.hits, hit{Match: match, previous: *link, leaf: index, spread: true})
		*link = int32(len(rec.hits))
	}
}

// findNeedles leaves in rec.matches the places, outside covered, where text holds a value of the record or a known one.
func (rec *Record) findNeedles(text string, covered []span) bool {
	all := rec.r.anyKeep // the longest may be one that stays
	rec.matches = rec.spreader.find(text, covered, all, rec.matches[:0])
	for _, k := range rec.known {
		rec.matches = k.spreader.find(text, covered, all, rec.matches)
	}
	return len(rec.matches) > 0
}
