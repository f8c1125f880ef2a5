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

// addUnder adds a value whose key has been read.
func (rec *Record) addUnder(key *hint.Entry, f *Field, text string) {
	hints := key.Key.Hint
	if len(text) > longestSimple || f.Role > RoleNumber || f.Stream != "" || len(rec.keys.frames) > 1 || rec.r.cache == nil || rec.uncached ||
		hints&hint.BareName != 0 || mayBeFile(hints, text) {
		rec.add(f, text, scan.Fingerprint{})
		return
	}
	if !rec.isSurelyClean(&key.Key, f.Role, text) {
		id := scan.FingerprintOf(text)
		if id.Hi, id.Lo = id.Hi^key.ID.Lo, id.Lo+key.ID.Hi+uint64(f.Role); !rec.clean.has(id) {
			rec.add(f, text, id)
			return
		}
	}
	rec.keys.frames[0].siblings |= hints
	if f.Role == RoleIdentifier {
		hints |= hint.Identifier
	}
	v := &rec.values[rec.addValue(text, f.Series)]
	v.clean, v.numeric, v.hints = true, f.Role == RoleNumber, hints
}

// isSurelyClean reports whether a value is a small number or an opaque id, which seldom recur.
func (rec *Record) isSurelyClean(key *hint.Key, role Role, text string) bool {
	if role == RoleNumber && rec.isNoOnes(key, text) || rec.isOpaqueID(key, text) {
		return key.Action == hint.Screen && len(text) <= rec.r.maxValueBytes
	}
	return false
}

// findSimple searches the last value if splitting left it as it was, and remembers it if it is clean.
func (rec *Record) findSimple(id scan.Fingerprint) {
	last := len(rec.values) - 1
	v := &rec.values[last]
	if v.fault != noFault || v.endLeaf != v.firstLeaf+1 || !rec.leaves[v.firstLeaf].text.IsAll(v.text) {
		return
	}
	defer rec.contain(last)
	l := &rec.leaves[v.firstLeaf]
	l.flags |= searched
	if l.key.Has(hint.Label) {
		l.key = l.key.For(v.text)
	}
	if matches := rec.search(&l.key, v.text); len(matches) > 0 {
		rec.addHits(v.firstLeaf, matches)
	} else if l.lastHit == 0 {
		rec.clean.add(id)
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
