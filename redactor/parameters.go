package redactor

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scrim/scrim/redactor/internal/detect"
	"github.com/scrim/scrim/redactor/internal/hint"
)

// The parameters of an SQL statement may be values of their own: the items of "bindings" after
// "sql", or db.query.parameter.0 beside db.query.text. Each takes the key of its placeholder.

// parameterNumber returns 1 + the index that ends a key such as db.query.parameter.0, or 0.
func parameterNumber(key string) uint8 {
	index, err := strconv.ParseUint(key[strings.LastIndexByte(key, '.')+1:], 10, 7)
	if err != nil || !strings.HasPrefix(key, "db.") {
		return 0
	}
	return uint8(index) + 1
}

// settleParameters gives their keys to the parameters among a frame's waiting leaves.
func (rec *Record) settleParameters(f *frame) {
	waiting := rec.keys.waiting[f.firstWaiting:]
	if !slices.ContainsFunc(waiting, func(w waitingLeaf) bool { return w.parameter != 0 }) {
		return
	}
	statement := rec.statementOf(f)
	if statement == "" {
		return
	}
	defer func() {
		if recover() != nil {
			for _, w := range waiting {
				rec.values[rec.leaves[w.leaf].value].fault = failed
			}
		}
	}()
	keys := rec.detector.KeysOfParameters(statement)
	for _, w := range waiting {
		if index := int(w.parameter) - 1; uint(index) < uint(len(detect.ParameterKeys{})) {
			key := &rec.leaves[w.leaf].key
			key.Hint, key.Cues = key.Hint|keys[index].Hint&^hint.Undecided, key.Cues.Union(keys[index].Cues)
		}
	}
}

// statementOf looks just before an array, or among all the attributes.
func (rec *Record) statementOf(f *frame) string {
	const farthest = 4
	if f == &rec.keys.frames[0] {
		if i := slices.IndexFunc(rec.values, func(v value) bool { return isStatement(v.text) }); i >= 0 {
			return rec.values[i].text
		}
	}
	for _, l := range slices.Backward(rec.leaves[max(0, f.firstLeaf-farthest):f.firstLeaf]) {
		if isStatement(l.text.S) {
			return l.text.S
		}
	}
	return ""
}

// isStatement asks for more than a span's name has: SELECT users.
func isStatement(s string) bool {
	s = s[skipSpace(s, 0):]
	return slices.ContainsFunc([]string{"select", "insert", "update", "delete", "with"}, func(verb string) bool {
		return len(s) > len(verb) && strings.EqualFold(s[:len(verb)], verb) && strings.ContainsAny(s[:min(len(s), detect.LongestStatement)], "?$%")
	})
}
