package redactor

import (
	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// Most attributes are short, need no decoding and recur: methods, routes, user
// agents. Once such a simple value has proved clean under its key, it costs one
// look-up, and gets a leaf only if something is spread into it.

const longestSimple = 256

// addClean adds a value if it is simple and known to be clean. Otherwise id, unless zero, is for findSimple.
func (rec *Record) addClean(f *Field, text string) (id scan.Fingerprint, added bool) {
	if len(text) > longestSimple || f.Role > RoleNumber || f.Stream != "" || len(rec.keys.frames) > 1 || rec.r.cache == nil || rec.uncached {
		return id, false
	}
	key := rec.keyOf(f.Key)
	hints := key.Key.Hint
	if hints&hint.BareName != 0 || mayBeFile(hints, text) {
		return id, false
	}
	id = scan.FingerprintOf(text)
	id.Hi, id.Lo = id.Hi^key.ID.Lo, id.Lo+key.ID.Hi+uint64(f.Role)
	if !rec.r.cache.isClean(id, len(text)) {
		return id, false
	}
	rec.keys.frames[0].siblings |= hints
	if f.Role == RoleIdentifier {
		hints |= hint.Identifier
	}
	v := &rec.values[rec.addValue(text, f.Series)]
	v.clean, v.numeric, v.hints = true, f.Role == RoleNumber, hints
	return id, true
}

// findSimple searches the last value if splitting left it as it was, and remembers it if it is clean.
func (rec *Record) findSimple(id scan.Fingerprint, isNumber bool) {
	last := len(rec.values) - 1
	defer rec.contain(last)
	v := &rec.values[last]
	if v.fault == noFault && v.endLeaf == v.firstLeaf && isNumber { // too short to be anyone's
		rec.r.cache.put(id, len(v.text), nil)
	}
	if v.fault != noFault || v.endLeaf != v.firstLeaf+1 || rec.leaves[v.firstLeaf].text != decode.Original(v.text) {
		return
	}
	l := &rec.leaves[v.firstLeaf]
	l.flags |= searched
	if l.key.Has(hint.Label) {
		l.key = l.key.For(v.text)
	}
	if rec.addHits(v.firstLeaf, rec.search(&l.key, v.text)); l.lastHit == 0 {
		rec.r.cache.put(id, len(v.text), nil)
	}
}

// reopen gives a clean value its leaf, unless it turns out to be an identifier.
func (rec *Record) reopen(index int) bool {
	v := &rec.values[index]
	l := leaf{text: decode.Original(v.text), key: hint.Key{Hint: v.hints}.For(v.text), value: int32(index)}
	if v.numeric {
		l.flags = numeric
	}
	if l.key.Has(identifying) {
		return false
	}
	rec.leaves = append(rec.leaves, l)
	v.firstLeaf, v.endLeaf = int32(len(rec.leaves)-1), int32(len(rec.leaves))
	return true
}
