package redactor

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scrim/scrim/redactor/internal/grow"
	"github.com/scrim/scrim/redactor/internal/operator"
	"github.com/scrim/scrim/redactor/internal/site"
)

// edit replaces a range of a value's original text.
type edit struct {
	start, end int
	text       string
	rule       *site.Rule
	score      float32
	spread     bool
}

func (e *edit) isPlaceholder() bool {
	return e.rule.Entity != nil && e.text == e.rule.Entity.Placeholder()
}

// writer is the state of a record's rewriting.
type writer struct {
	replace  func(entity, value string) string
	hasher   *operator.Hasher
	numbers  numbering
	encoded  []encoded
	literals []string
	// objects counts JSON objects, and memberNames the replacements in their members' names.
	objects     int32
	memberNames map[memberName]int

	merged   []hit
	edits    []edit
	findings []Finding // of all results. They outlast Reset
}

type memberName struct {
	object int32
	text   string
}

func (w *writer) newObject() int32 {
	w.objects++
	return w.objects
}

func (w *writer) addLiteral(text string) int32 {
	w.literals = grow.Append(w.literals, text)
	return int32(len(w.literals))
}

func (w *writer) reset() {
	w.numbers, w.memberNames, w.objects = numbering{}, nil, 0
	w.encoded, w.merged, w.literals, w.edits = w.encoded[:0], w.merged[:0], emptied(w.literals), emptied(w.edits)
}

// rewrite makes the results, and reports whether there are any.
func (rec *Record) rewrite() bool {
	// Inner values come after those that hold them, and must be done first.
	encoded, joined := rec.writer.encoded, rec.streams.joined
	for index := int32(len(rec.values) - 1); int(index) >= rec.added; index-- {
		if last := len(encoded) - 1; last >= 0 && encoded[last].value == index {
			rec.closeBase64(encoded[last])
			encoded = encoded[:last]
		} else if last := len(joined) - 1; last >= 0 && joined[last].value == index {
			rec.scatter(&joined[last])
			joined = joined[:last]
		}
	}
	for index := rec.nextToRewrite(0); index < rec.added; index = rec.nextToRewrite(index + 1) {
		if v, edits := &rec.values[index], rec.editsOf(int32(index)); len(edits) > 0 {
			rec.fill(grow.One(&rec.results), v, edits)
			v.result = int32(len(rec.results))
		}
	}
	return len(rec.results) > 0
}

// nextToRewrite returns the first value from index on that has a fault or may have a hit.
func (rec *Record) nextToRewrite(index int) int {
	for values, anyHit := rec.values, len(rec.hits) > 0; uint(index) < uint(len(values)); index++ {
		if v := &values[index]; v.fault != noFault || anyHit && v.firstLeaf != v.endLeaf {
			break
		}
	}
	return index
}

// fill makes a result whose findings the record owns.
func (rec *Record) fill(s *Sanitized, v *value, edits []edit) {
	s.text, s.reason = applyEdits(v.text, edits), faultReasons[v.fault]
	s.changed = s.text != v.text
	findings := grow.Room(rec.writer.findings, len(edits))
	for i := range edits {
		switch e := &edits[i]; {
		case e.rule.Entity != nil:
			rule := e.rule.Name
			if e.spread {
				rule = "spread"
			}
			// Two decimals, so that a float32 does not print as 0.8500000238.
			score := float64(int(e.score*100+0.5)) / 100
			findings = findings[:len(findings)+1]
			f := &findings[len(findings)-1]
			f.Entity, f.Start, f.End, f.Score, f.Rule = e.rule.Entity.Name, e.start, e.end, score, rule
		case s.reason != "":
		case e.rule == edgeRule:
			s.reason = ReasonChunkEdge
		case e.rule == faultRule:
			s.reason = ReasonDepth
		case e.rule == withheldRule:
			s.reason = ReasonPolicy
		}
	}
	if first := len(rec.writer.findings); first < len(findings) {
		s.findings, rec.writer.findings = slices.Clip(findings[first:]), findings
	}
}

// faultRule is a whole value that could not be screened.
var faultRule = &site.Rule{Name: "fault"}

// editsOf returns a value's edits, in order. They are valid until the next call.
func (rec *Record) editsOf(index int32) []edit {
	v := &rec.values[index]
	edits := rec.writer.edits[:0]
	if v.fault != noFault {
		return append(edits, edit{end: len(v.text), text: rec.withheld(v, v.text), rule: faultRule})
	}
	for i := v.firstLeaf; i < v.endLeaf; i++ {
		l := &rec.leaves[i]
		if l.lastHit == 0 {
			continue
		}
		merged := rec.merge(l)
		edits = grow.Room(edits, len(merged))
		for j := range merged {
			rec.fillEdit(grow.One(&edits), v, l, &merged[j])
		}
	}
	rec.writer.edits = edits
	return edits
}

func (rec *Record) fillEdit(e *edit, v *value, l *leaf, h *hit) {
	e.rule, e.score, e.spread = h.Rule, h.Score, h.spread
	e.start, e.end = rec.texts.Locate(l.text, h.Start, h.End)
	original, entity := v.text[e.start:e.end], h.Rule.Entity
	switch {
	case h.literal != 0:
		if e.text = rec.writer.literals[h.literal-1]; e.text == l.text.S[h.Start:h.End] {
			e.text = original
			return
		}
	case rec.r.keeps(entity):
		e.text = original
		return
	case h.Rule == droppedRule:
	case h.Rule == withheldRule:
		e.text = rec.withheld(v, original)
	case h.Rule == mediaRule:
		if e.text = rec.mediaPlaceholder(h); v.series {
			e.text += "~" + rec.hash(seriesDomain, original)
		}
	case v.series:
		e.text = rec.seriesReplacement(entity, l.text.S[h.Start:h.End], original)
	default:
		e.text = rec.replacement(entity, l.text.S[h.Start:h.End])
		if e.isPlaceholder() && l.object == 0 && l.flags&unquoted == 0 {
			return // no encoding has to escape it
		}
	}
	if l.object != 0 {
		e.text = rec.writer.distinctName(l.object, e.text)
	}
	if l.flags&unquoted != 0 {
		e.text = strconv.Quote(e.text)
	}
	e.text = rec.texts.Encode(l.text, e.text)
}

func (rec *Record) withheld(v *value, original string) string {
	if !v.series || original == Withheld {
		return Withheld
	}
	if p, ok := rec.r.names.Next(original, 0); ok && p.End-p.Start == len(original) && p.Entity == "WITHHELD" && p.Number == 0 {
		return original // an earlier pass's, suffix included
	}
	return "<WITHHELD_" + rec.hash(seriesDomain, original) + ">"
}

// distinctName keeps the members of one JSON object from getting the same name.
func (w *writer) distinctName(object int32, text string) string {
	if w.memberNames == nil {
		w.memberNames = map[memberName]int{}
	}
	name := memberName{object, text}
	if w.memberNames[name]++; w.memberNames[name] > 1 {
		return text + "_" + strconv.Itoa(w.memberNames[name])
	}
	return text
}

func applyEdits(text string, edits []edit) string {
	// Other replacements are copied, as they may lie in the record's buffers.
	if len(edits) == 1 && edits[0].end-edits[0].start == len(text) && edits[0].isPlaceholder() {
		return edits[0].rule.Entity.Placeholder()
	}
	size := len(text)
	for i := range edits {
		size += len(edits[i].text) - (edits[i].end - edits[i].start)
	}
	var out strings.Builder
	out.Grow(max(size, 0))
	done := 0
	for i := range edits {
		e := &edits[i]
		out.WriteString(text[done:max(done, e.start)])
		out.WriteString(e.text)
		done = max(done, e.end)
	}
	out.WriteString(text[done:])
	return out.String()
}
