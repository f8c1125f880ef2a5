package redactor

import (
	"strconv"
	"strings"

	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// This file takes a value apart into leaves. A match never leaves its leaf, so
// no replacement can touch the syntax around it.

// splitField splits the last value, which the caller added.
func (rec *Record) splitField(f *Field, p *place) {
	last := rec.beginSplit()
	defer rec.contain(last)
	switch t := decode.Original(rec.values[last].text); {
	case f.Role == RoleNumber:
		rec.splitNumber(t, p, 0)
	case f.Stream != "" && p.role == RoleText:
		rec.splitChunk(t, p)
	default:
		rec.splitString(t, p)
	}
}

// splitKey splits the last value, which is a map's key.
func (rec *Record) splitKey(key string) {
	last := rec.beginSplit()
	defer rec.contain(last)
	if len(key) > rec.r.maxValueBytes {
		rec.values[last].fault = tooLarge
	} else {
		rec.splitName(decode.Original(key), 0)
	}
}

// splitInner adds a value that was found inside another, such as decoded base64.
func (rec *Record) splitInner(text string, p *place, series bool) int32 {
	slot := rec.addValue(text, series)
	defer rec.contain(rec.beginSplit())
	p.stream = rec.streams.begin("")
	rec.split(decode.Original(text), p)
	return int32(slot)
}

// splitString splits the string at p.
func (rec *Record) splitString(t decode.Text, p *place) {
	if p.says != saysNothing {
		rec.note(p, t.S)
	}
	switch {
	case t.S == "":
	case p.role != RoleText:
		rec.withholdContent(t, p, 0)
	case p.stream.isPiece(t.S):
		rec.addPiece(t, p)
	default:
		rec.split(t, p)
	}
}

func (rec *Record) splitNumber(t decode.Text, p *place, flags leafFlags) {
	if p.says != saysNothing {
		rec.note(p, t.S)
	}
	switch {
	case p.role != RoleText:
		rec.withholdContent(t, p, flags|numeric)
	case rec.isNoOnes(&p.key, t.S):
	default:
		if exponents.HasAny(t.S) { // a card number sent as a double
			if number, err := strconv.ParseFloat(t.S, 64); err == nil && number >= 1e6 && number < 1e20 {
				t = rec.texts.Whole(t, strconv.AppendFloat(nil, number, 'f', -1, 64))
			}
		}
		rec.awaitSiblings(rec.addLeaf(t, p, flags|numeric), p)
	}
}

var exponents = scan.SetOf("eE")

// isNoOnes reports whether a number has too few digits to be anyone's, with no key that says otherwise.
func (rec *Record) isNoOnes(key *hint.Key, number string) bool {
	const shortestBare = 7
	return len(number) < shortestBare && !key.Cues.Any() && !key.Has(hint.Secret|hint.Address) && rec.r.custom.Empty()
}

var (
	// Every structure and escape has one of these.
	anyMarks = scan.NewSet(`{%+\&`+"\x1b", true)
	// An object, or the encoded value of a parameter, shows itself by one of these.
	structureMarks = scan.SetOf("{%+")
)

// isOneLeaf reports whether splitting would plainly leave s as it is.
func isOneLeaf(s string) bool { return !startsValue(s) && !startsLines(s) && firstMark(s) == len(s) }

// firstMark returns the offset of the first byte that may start a structure or an escape, or len(s).
func firstMark(s string) int {
	pos := anyMarks.Next(s, 0)
	for ; pos < len(s); pos = anyMarks.Next(s, pos+1) {
		isMark := true
		switch s[pos] {
		case '&':
			isMark = decode.EntitySize(s[pos:]) > 0
		case '{':
			quote, _ := openingQuote(s, pos+1)
			isMark = quote != 0
		case '+':
			isMark = pos > 0 && s[pos-1] != ' '
		}
		if isMark {
			break
		}
	}
	return pos
}

// split splits text that may be, or hold, JSON or a query string.
func (rec *Record) split(t decode.Text, p *place) {
	switch {
	case int(p.depth) > rec.r.maxDepth || rec.texts.Size() > rec.decodeLimit:
		rec.refuseDepth()
		return
	case rec.splitWhole(t, p), startsLines(t.S) && rec.splitLines(t, p, 2):
		return
	}
	pos := firstMark(t.S)
	if pos == len(t.S) {
		rec.addText(t, p)
		return
	}
	done, first := 0, pos
	// A password may look like anything, and must stay in one piece.
	for searched := 0; !p.key.Has(hint.Secret | hint.Authorization | hint.Cookie); searched = pos {
		if pos = structureMarks.Next(t.S, pos); pos == len(t.S) || rec.refused() {
			break
		}
		if t.S[pos] == '{' {
			done, pos = rec.splitEmbedded(t, p, done, pos)
		} else {
			done, pos = rec.splitParameter(t, p, done, searched, pos)
		}
	}
	rec.splitPlainFrom(t.Slice(done, len(t.S)), max(0, first-done), p)
}

func (rec *Record) refuseDepth() { rec.values[len(rec.values)-1].fault = tooDeep }

func (rec *Record) refused() bool { return rec.values[len(rec.values)-1].fault != noFault }

// splitPlain splits text in which no structure shows.
func (rec *Record) splitPlain(t decode.Text, p *place) { rec.splitPlainFrom(t, 0, p) }

// splitPlainFrom is splitPlain for text that has no escape before from.
func (rec *Record) splitPlainFrom(t decode.Text, from int, p *place) {
	if t.S == "" || rec.refused() {
		return
	}
	decoded, again := rec.texts.Plain(t, from)
	if len(decoded.S) != len(t.S) && rec.splitBytesLiterals(t, p) {
		return
	}
	if again {
		rec.splitDeeper(decoded, p)
	} else {
		rec.addText(decoded, p)
	}
}

func (rec *Record) splitDeeper(t decode.Text, p *place) {
	p.depth++
	rec.split(t, p)
	p.depth--
}

func (rec *Record) addText(t decode.Text, p *place) {
	index := rec.addLeaf(t, p, 0)
	rec.awaitSiblings(index, p)
	if p.says == saysNext || p.key.Has(hint.Utterance) {
		rec.noteSequel(index, p)
	}
}

// splitName adds the name of a member or parameter, and searches it at once, so
// that a clean one is never searched again.
func (rec *Record) splitName(t decode.Text, object int32) {
	if rec.keyOf(t.S).Clean {
		return
	}
	var p place
	// Other names may be a person's, and may have something spread into them.
	isIdentifier := t.S != "" && t.S[0]-'a' < 26 && !strings.Contains(t.S, " ")
	if isIdentifier {
		p.key.Hint = hint.Identifier
	}
	p.depth = rec.keys.top().depth
	first, hits := len(rec.leaves), len(rec.hits)
	rec.splitPlain(t, &p)
	for i := first; i < len(rec.leaves); i++ {
		rec.leaves[i].object = object
	}
	if isIdentifier && len(rec.leaves) == first+1 && len(rec.matchesIn(&p.key, rec.leaves[first].text.S)) == 0 && len(rec.hits) == hits {
		rec.leaves[first].flags |= searched
		rec.keyOf(t.S).Clean = true
	}
}
