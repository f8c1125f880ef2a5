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

// simpleID returns the id by which the cache knows a value, if nothing but its
// own key and text can bear on its screening.
func (rec *Record) simpleID(f *Field, text string) (id scan.Fingerprint, ok bool) {
	if len(text) > longestSimple || f.Role > RoleNumber || f.Stream != "" || len(rec.keys.frames) > 1 || rec.r.cache == nil || rec.uncached {
		return id, false
	}
	key := rec.keyOf(f.Key)
	id = scan.FingerprintOf(text)
	id.Hi, id.Lo = id.Hi^key.ID.Lo, id.Lo+key.ID.Hi+uint64(f.Role)
	return id, !key.Key.Has(hint.BareName) && !mayBeFile(key.Key.Hint, text)
}

func (rec *Record) addClean(f *Field, text string) Slot {
	hints := rec.keyOf(f.Key).Key.Hint
	rec.keys.frames[0].siblings |= hints
	slot := rec.addValue(text, f.Series)
	v := &rec.values[slot]
	if v.clean, v.hints = true, hints; f.Role == RoleIdentifier {
		v.hints |= hint.Identifier
	}
	v.numeric = f.Role == RoleNumber
	return slot
}

// findSimple searches the last value if splitting left it as it was, and remembers it if it is clean.
func (rec *Record) findSimple(id scan.Fingerprint) {
	last := len(rec.values) - 1
	defer rec.contain(last)
	v := &rec.values[last]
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
