package redactor

import (
	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/detect"
	"github.com/scrim/scrim/redactor/internal/grow"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// Most attributes and log lines are short and need no decoding. Such a simple value
// is searched as it is added, and gets a leaf only if something is found in it or
// spread into it. One that recurs, such as a route or a user agent, costs one look-up.

const longestSimple = scan.LongestShort

func (rec *Record) useCache(use bool) {
	if rec.uncached, rec.longestSimple = !use, -1; use {
		rec.longestSimple = min(longestSimple, rec.r.maxValueBytes)
	}
}

// addSimple adds a value of the outermost frame if it is simple, and reports whether it was.
func (rec *Record) addSimple(entry *hint.Entry, text string, role Role, series bool) bool {
	hints := entry.Key.Hint
	if len(text) > rec.longestSimple || role > RoleNumber || entry.Key.Action != hint.Screen || hints&(hint.Undecided|hint.Utterance) != 0 {
		return false
	}
	var unknown scan.Fingerprint // of a text that has yet to be searched
	switch {
	case role == RoleNumber && rec.isNoOnes(&entry.Key, text):
	case detect.MayBeRoutine(text) && rec.isRoutine(&entry.Key, text):
	case len(text) > 0 && text[0] == '{': // JSON, which is not worth a look-up
		return false
	default:
		id := scan.FingerprintOfShort(text)
		id.Hi, id.Lo = id.Hi^entry.ID.Lo|1, id.Lo+entry.ID.Hi+uint64(role) // Hi is never 0
		if !rec.clean.has(id) {
			if unknown = id; !isOneLeaf(text) || mayBeFile(hints, text) || role == RoleNumber && !scan.Digits.HasAll(text) {
				return false
			}
		}
	}
	rec.keys.simpleSiblings |= hints
	if role == RoleIdentifier {
		hints |= hint.Identifier
	}
	n := len(rec.values)
	if n == cap(rec.values) {
		rec.values = grow.Room(rec.values, 1)
	}
	rec.values = rec.values[:n+1] // Reset left it zeroed
	v := &rec.values[n]
	v.text, v.series, v.clean, v.hints = text, series, true, hints
	if role == RoleNumber {
		v.flags = numeric
	}
	if unknown.Hi != 0 {
		rec.findSimple(v, entry.Key, unknown)
	}
	return true
}

// findSimple searches the last value, and remembers it under id if it is indeed clean.
func (rec *Record) findSimple(v *value, key hint.Key, id scan.Fingerprint) {
	defer rec.contain(len(rec.values) - 1)
	key.Hint = v.hints
	key = key.For(v.text)
	matches := rec.search(&key, v.text)
	if len(matches) == 0 {
		rec.clean.add(id)
		return
	}
	v.clean = false
	rec.beginSplit()
	rec.addHits(rec.addLeaf(decode.Original(v.text), &place{key: key}, v.flags|searched), matches)
}

// reopen gives a clean value its leaf, unless it turns out to be an identifier.
func (rec *Record) reopen(index int) bool {
	v := &rec.values[index]
	l := leaf{text: decode.Original(v.text), key: hint.Key{Hint: v.hints}.For(v.text), value: int32(index), flags: v.flags}
	if l.key.Has(identifying) {
		return false
	}
	rec.leaves = append(rec.leaves, l)
	v.firstLeaf, v.endLeaf = int32(len(rec.leaves)-1), int32(len(rec.leaves))
	return true
}
