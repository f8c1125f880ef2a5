package otlp

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/scrim/scrim/redactor"
)

// maxPooled caps, in items, each buffer that a pooled walk holds on to.
const maxPooled = 1 << 14

// walk is the state of screening one batch.
type walk struct {
	*Walker
	rec      *redactor.Record
	observer Observer
	summary  Summary
	service  string // of the resource being walked, sanitized

	// writing is false on a record's first pass and true on its second. The second
	// must meet the same slots in the same order, so it replays what the first
	// was told instead of asking again.
	writing    bool
	nextSlot   redactor.Slot
	actions    replay[redactor.Action]
	simple     replay[bool]
	entered    replay[bool]
	mediaTypes replay[string]
	// edited is set by a first pass that met something for the walker itself to
	// change, which the redactor does not know of.
	edited bool

	waiting alike
	fetched byte // keeps the compiler from dropping the reads in fetch.go

	streams int    // the number of stream names given out
	scratch []byte // numbers and bytes values of the record, as text
	// scratchIsOut says that a hit has a text that lies in scratch, which an observer may keep.
	scratchIsOut bool
	entities     []string // of the audit attribute
	hits         []Hit    // of the second pass. They borrow their findings, and are published before the next record
}

// replay holds what a first pass was told, for the second.
type replay[T any] struct {
	answers []T
	at      int
}

func (r *replay[T]) record(answer T) T {
	r.answers = append(r.answers, answer)
	return answer
}

func (r *replay[T]) next() T {
	r.at++
	return r.answers[r.at-1]
}

func (r *replay[T]) reset() { r.answers, r.at = r.answers[:0], 0 }

func (w *Walker) begin(observer Observer) *walk {
	p := w.walks.Get().(*walk)
	p.rec, p.observer = w.redactor.NewRecord(), observer
	return p
}

func (p *walk) end() Summary {
	summary := p.summary
	p.rec.Release()
	p.rec, p.observer, p.summary, p.service, p.streams = nil, nil, Summary{}, "", 0
	if max(cap(p.scratch), cap(p.hits), cap(p.actions.answers), cap(p.simple.answers), cap(p.entered.answers), cap(p.mediaTypes.answers)) <= maxPooled {
		p.walks.Put(p)
	}
	return summary
}

// screen treats everything that visit reaches as one record.
func (p *walk) screen(visit func()) {
	visit()
	if p.rec.Screen() || p.edited {
		p.writing = true
		visit()
		if p.scratchIsOut {
			p.scratch, p.scratchIsOut = nil, false
		}
	}
	p.rec.Reset()
	p.actions.reset()
	p.simple.reset()
	p.entered.reset()
	p.mediaTypes.reset()
	p.writing, p.edited, p.nextSlot, p.scratch = false, false, 0, p.scratch[:0]
}

// shared screens what several records have in common, and reports whether it had a hit.
func (p *walk) shared(visit func()) bool {
	p.screen(visit)
	return p.publish(NoRecord)
}

// finish ends the walk of a span, log record or data point. inherited says that
// its resource, scope or metric had a hit.
func (p *walk) finish(record int, inherited bool) {
	if p.publish(record) || inherited {
		p.summary.Flagged = append(p.summary.Flagged, record)
	}
}

func (p *walk) nextRecord() int {
	p.summary.Records++
	return p.summary.Records - 1
}

// publish hands the pending hits to the observer and reports whether there were any.
func (p *walk) publish(record int) bool {
	if len(p.hits) == 0 {
		return false
	}
	if p.observer != nil {
		for _, hit := range p.hits {
			hit.Service, hit.Record = p.service, record
			p.observer(hit)
		}
	}
	clear(p.hits)
	p.hits = p.hits[:0]
	return true
}

// text is the one door to the redactor for values. On the first pass it adds the
// text to the record. On the second it returns the result, if that differs.
func (p *walk) text(label string, f redactor.Field, text string) (string, bool) {
	if p.writing {
		return p.result(label, text)
	}
	p.summary.Bytes += len(text)
	p.rec.Add(f, text)
	return "", false
}

// key is text for a map key. It also returns what `fields` wants for the value.
func (p *walk) key(key string, series bool) (string, redactor.Action) {
	if !p.writing {
		p.summary.Bytes += len(key)
		_, action := p.rec.AddKey(key)
		return key, p.actions.record(action)
	}
	if renamed, changed := p.result("attribute.key", key); changed {
		if renamed == "" {
			renamed = redactor.Withheld // OTLP has no empty keys
		}
		if series {
			renamed += "~" + p.redactor.SeriesSuffix(key)
		}
		key = renamed
	}
	return key, p.actions.next()
}

func (p *walk) result(label, original string) (string, bool) {
	if p.nextSlot++; !p.rec.Touched(p.nextSlot - 1) {
		return original, false
	}
	return p.touchedResult(label, original)
}

func (p *walk) touchedResult(label, original string) (string, bool) {
	s := p.rec.Peek(p.nextSlot - 1)
	if findings := s.Findings(); s.Changed() || len(findings) > 0 {
		p.hits = append(p.hits, Hit{
			Key: label, Original: original, Sanitized: s.String(), Findings: findings, Withheld: s.Withheld(),
		})
	}
	return s.String(), s.Changed()
}

// edit announces a change of the walker's own, and reports whether to make it now.
func (p *walk) edit() bool {
	p.edited = true
	return p.writing
}

// field screens a text field of OTLP itself, and calls set if it changed.
func (p *walk) field(label string, f redactor.Field, text string, set func(string)) {
	if text == "" {
		return
	}
	if sanitized, changed := p.text(label, f, text); changed {
		set(sanitized)
	}
}

// identifier is field for what is normally a name in code, such as a scope's name
// or a unit. With a space in it, it is prose after all and may name a person.
func (p *walk) identifier(label string, f redactor.Field, text string, set func(string)) {
	if text == "" {
		return
	}
	if !strings.Contains(text, " ") {
		f.Role = redactor.RoleIdentifier
	}
	p.field(label, f, text, set)
}

// stringAt returns the string under key, or "".
func stringAt(m pcommon.Map, key string) string {
	if value, ok := m.Get(key); ok {
		return value.Str()
	}
	return ""
}
