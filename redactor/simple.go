package redactor

import (
	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// Most attributes and log lines are short and need no decoding. Such a simple value
// is searched as it is added, and gets a leaf only if something is found in it or
// spread into it. One that recurs, such as a route or a user agent, costs one look-up.

const longestSimple = 256

// addUnder adds a value whose key has been read.
func (rec *Record) addUnder(entry *hint.Entry, f *Field, text string) {
	key := &entry.Key
	if len(text) > min(longestSimple, rec.r.maxValueBytes) || f.Role > RoleNumber || f.Stream != "" || len(rec.keys.frames) > 1 ||
		rec.uncached || key.Action != hint.Screen || key.Has(hint.BareName) {
		rec.add(f, text)
		return
	}
	var id scan.Fingerprint
	var isKnown bool
	if f.Role == RoleNumber {
		isKnown = rec.isNoOnes(key, text)
	} else {
		id = scan.FingerprintOf(text)
		id.Hi, id.Lo = id.Hi^entry.ID.Lo, id.Lo+entry.ID.Hi+uint64(f.Role)
		isKnown = rec.clean.has(id)
	}
	if !isKnown && (f.Role == RoleNumber || !isOneLeaf(text) || mayBeFile(key.Hint, text)) {
		rec.add(f, text)
		return
	}
	rec.keys.frames[0].siblings |= key.Hint
	rec.values = append(rec.values, value{})
	v := &rec.values[len(rec.values)-1]
	v.text, v.series, v.clean, v.numeric, v.hints = text, f.Series, true, f.Role == RoleNumber, key.Hint
	if f.Role == RoleIdentifier {
		v.hints |= hint.Identifier
	}
	if !isKnown && rec.findSimple(v, *key) {
		rec.clean.add(id)
	}
}

// findSimple searches the last value, and reports whether it is indeed clean.
func (rec *Record) findSimple(v *value, key hint.Key) (isClean bool) {
	defer rec.contain(len(rec.values) - 1)
	key.Hint = v.hints
	key = key.For(v.text)
	matches := rec.search(&key, v.text)
	if len(matches) > 0 {
		v.clean = false
		rec.beginSplit()
		rec.addHits(rec.addLeaf(decode.Original(v.text), &place{key: key}, searched), matches)
	}
	return v.clean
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
