package redactor

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// Holdback screens a text that is still growing, and gives out each part once
// no detector could still claim it. It serves one goroutine.
//
// Each step screens the held text again, behind a little of what went before.
// reach.go says how much is held.
type Holdback struct {
	r       *Redactor
	prepare func(*Record)
	reach   reach
	settled int
	looked  int   // the text's length at the last step
	runs    []run // of the text that is held, up to looked
	nextAt  int   // the length from which the text may be screened again
	found   Known // the latest values given out, to spread into what follows
}

const (
	// While more than this is held, steps get rarer, so that their total stays linear.
	quickHold     = 256
	growthPerStep = 8 // then the held text has to grow by an eighth
	// A step's cost is mostly in the text behind. In a text longer than answers
	// are, one waits for a byte per this many, and at most for quickHold.
	lengthPerByte = 1024
	// stepBytes is how much has to come between two screenings.
	stepBytes = 64
	// mostCarried is how many of a text's latest values are sure to be spread forward.
	mostCarried = 64
)

// NewHoldback starts a text. prepare, unless nil, is called on the Record of
// each step, for [Record.ReplaceWith] and [Record.Know]. A replacement may be
// asked for more than once, and for a value that turns out to be none.
func (r *Redactor) NewHoldback(prepare func(*Record)) *Holdback {
	return &Holdback{r: r, prepare: prepare, reach: r.reach()}
}

// Settled returns how many bytes of the text have been given out.
func (h *Holdback) Settled() int { return h.settled }

// Advance takes the whole text so far and returns the part that is newly
// settled, which with last set is all the rest. The offsets of its findings
// count from the start of the whole text.
func (h *Holdback) Advance(text string, last bool) Sanitized {
	if h.settled == len(text) || !last && !h.worthAStep(text) {
		return Sanitized{}
	}
	h.looked = len(text)
	base := contextStart(text, h.settled)
	window, from := text[base:], h.settled-base
	if !last {
		// Screening can only hold more than the runs do.
		if h.updateRuns(text); h.reach.afterRuns(h.runs, nil) == h.settled {
			return Sanitized{}
		}
		h.nextAt = len(text) + stepBytes
	}

	rec := h.r.NewRecord()
	defer rec.Release()
	rec.useCache(false) // no window comes twice
	if h.prepare != nil {
		h.prepare(rec)
	}
	rec.Know(&h.found)
	slot := rec.Add(Field{}, window)
	var edits []edit
	if rec.Screen() {
		edits = rec.writer.edits // those of the last value rewritten
	}
	if rec.values[slot].fault != noFault {
		h.settled = len(text)
		return rec.Result(slot)
	}

	cut := len(window)
	if !last {
		if cut = h.reach.settledIn(rec, window, base, h.runs, edits); cut <= from {
			return Sanitized{}
		}
		h.carry(rec, from, cut)
	}
	var result Sanitized
	rec.fill(&result, &value{text: window[from:cut]}, editsWithin(edits, from, cut))
	for i := range result.findings {
		result.findings[i].Start += h.settled
		result.findings[i].End += h.settled
	}
	h.settled = base + cut
	return result.detached()
}

// updateRuns brings the runs up to date with what has been given out and what has come.
func (h *Holdback) updateRuns(text string) {
	const unfinished = 2 // a character that was cut in two may have started the last
	from := h.settled
	if first := slices.IndexFunc(h.runs, func(r run) bool { return r.start == from }); first >= 0 && first < len(h.runs)-unfinished {
		from = h.runs[len(h.runs)-unfinished].start
		h.runs = append(h.runs[:0], h.runs[first:len(h.runs)-unfinished]...)
	} else {
		h.runs = slices.Grow(h.runs[:0], h.reach.numbers+stepBytes/4)
	}
	h.runs = appendRuns(h.runs, text, from)
}

// worthAStep reports whether the text has grown enough, and may have ended a run.
func (h *Holdback) worthAStep(text string) bool {
	grown := len(text) - h.looked
	if len(text) < h.nextAt || grown <= (h.looked-h.settled-quickHold)/growthPerStep || grown <= min(len(text)/lengthPerByte, quickHold) {
		return false
	}
	return grown > quickHold || strings.ContainsFunc(text[h.looked:], func(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf })
}

// contextStart returns where the text is read from: at a word, since a quote or
// a bracket there would make the window look like one JSON value.
func contextStart(text string, settled int) int {
	if settled <= windowBehind {
		return 0
	}
	for pos := settled - windowBehind; pos < settled; pos++ {
		if c := text[pos]; utf8.RuneStart(c) && c >= utf8.RuneSelf || scan.IsAlnum(c) && scan.IsSpace(text[pos-1]) {
			return pos
		}
	}
	return settled - windowBehind
}

// editsWithin returns the edits in window[from:cut], counted from there. Of a
// value that was confirmed only after its start was given out, the rest goes.
func editsWithin(edits []edit, from, cut int) []edit {
	edits = slices.DeleteFunc(edits, func(e edit) bool { return e.end <= from || e.start >= cut })
	for i := range edits {
		edits[i].start, edits[i].end = max(edits[i].start-from, 0), edits[i].end-from
	}
	return edits
}

// carry remembers the values confirmed in window[from:cut].
func (h *Holdback) carry(rec *Record, from, cut int) {
	for i := range rec.hits {
		hit := &rec.hits[i]
		l := &rec.leaves[hit.leaf]
		if hit.spread || hit.literal != 0 || l.value != 0 || hit.Rule.Entity == nil || hit.Rule == mediaRule {
			continue
		}
		if start, _ := rec.texts.Locate(l.text, hit.Start, hit.End); from <= start && start < cut {
			h.found.Add(hit.Rule.Entity.Name, strings.Clone(l.text.S[hit.Start:hit.End]))
		}
	}
	if values := h.found.values; len(values) > 2*mostCarried {
		h.found = Known{values: values[len(values)-mostCarried:]}
	}
}
