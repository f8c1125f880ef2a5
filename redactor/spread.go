package redactor

import "github.com/scrim/scrim/redactor/internal/hint"

// spread finds each confirmed value wherever else it stands in the record.
func (rec *Record) spread() {
	s := &rec.spreader
	for i := range rec.hits {
		if h := &rec.hits[i]; h.Rule.Entity != nil && h.Rule != mediaRule {
			rec.addNeedles(h, rec.leaves[h.leaf].text.S[h.Start:h.End])
		}
	}
	if len(s.needles)+len(rec.known) == 0 {
		return
	}
	s.index()
	for i := range rec.leaves {
		l := &rec.leaves[i]
		if l.flags&sealed == 0 && !l.key.Has(identifying) && rec.values[l.value].fault == noFault && rec.findNeedles(l.text.S) {
			rec.addSpread(int32(i))
		}
	}
	for i := range rec.values {
		if v := &rec.values[i]; v.clean && v.hints&identifying == 0 && rec.findNeedles(v.text) && rec.reopen(i) {
			rec.addSpread(v.firstLeaf)
		}
	}
	s.reset()
}

// identifying is the hints of the values that nothing is spread into.
const identifying = hint.Identifier | hint.Infrastructure

// addSpread gives a leaf the matches that were just found in it.
func (rec *Record) addSpread(index int32) {
	l := &rec.leaves[index]
	sortMatches(rec.matches)
	// Most matches are the confirmed values themselves. Both lists are read from their ends.
	rec.shields = rec.shields[:0]
	rest, kept := rec.matches, len(rec.matches)
	for i := l.lastHit; i != 0; i = rec.hits[i-1].previous {
		h := &rec.hits[i-1]
		if h.Rule == shieldRule {
			rec.shields = append(rec.shields, h.Match)
		}
		for ; len(rest) > 0 && rest[len(rest)-1].Start >= h.Start; rest = rest[:len(rest)-1] {
			if m := rest[len(rest)-1]; m.End > h.End || h.Rule.Entity == nil || rec.r.keeps(h.Rule.Entity) {
				kept--
				rec.matches[kept] = m
			}
		}
	}
	if rec.matches = append(rest, rec.matches[kept:]...); len(rec.matches) == 0 {
		return
	}
	rec.cutShields(l.text.S)
	for _, match := range rec.matches {
		rec.addHit(index, hit{Match: match, spread: true})
	}
}
