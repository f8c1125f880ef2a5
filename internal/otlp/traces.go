package otlp

import (
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/scrim/scrim/redactor"
)

// Traces screens td in place.
func (w *Walker) Traces(td ptrace.Traces, observer Observer) Summary {
	p := w.begin(observer)
	for _, rs := range td.ResourceSpans().All() {
		inResource := screenResource(p, rs, false)
		for _, ss := range rs.ScopeSpans().All() {
			inScope := screenScope(p, ss, false)
			for i, span := range ss.Spans().All() {
				if i%fetchedAtOnce == 0 {
					p.fetchSpans(ss.Spans(), i)
				}
				p.screenSpan(span)
				p.audit(span.Attributes())
				p.finish(p.nextRecord(), inResource || inScope)
			}
		}
	}
	return p.end()
}

func (p *walk) screenSpan(span ptrace.Span) {
	// Both passes must see the same, so this is settled before either.
	var at place
	if p.options.WithholdContent {
		at.owner = spanOwner(span)
	}
	streams := p.eventStreams(span.Events())

	p.screen(func() {
		p.field("span.name", redactor.Field{}, span.Name(), span.SetName)
		p.attributes(span.Attributes(), &at)
		p.field("span.status", redactor.Field{}, span.Status().Message(), span.Status().SetMessage)
		p.traceState(span.TraceState())
		for i, event := range span.Events().All() {
			inEvent := place{owner: p.eventOwner(event.Name())}
			if streams != nil {
				inEvent.stream = streams[i]
			}
			p.field("event.name", redactor.Field{}, event.Name(), event.SetName)
			p.attributes(event.Attributes(), &inEvent)
		}
		for _, link := range span.Links().All() {
			p.traceState(link.TraceState())
			p.attributes(link.Attributes(), &place{})
		}
	})
}

// eventStreams returns the stream of each event that is a chunk, or nil if none
// is. A span holds its streams whole, so they have no open edge.
func (p *walk) eventStreams(events ptrace.SpanEventSlice) []*stream {
	var chunks []*chunk
	var positions []int
	choices := 0
	for i, event := range events.All() {
		if p.mayBeChunk(event.Name()) {
			choices++
		} else if p.chunkEvents[event.Name()] {
			chunks = append(chunks, readChunk(event.Name(), event.Attributes(), noBody))
			positions = append(positions, i)
		}
	}
	if choices > 1 {
		others := len(chunks)
		for i, event := range events.All() {
			if p.mayBeChunk(event.Name()) {
				chunks, positions = append(chunks, readChunk(event.Name(), event.Attributes(), noBody)), append(positions, i)
			}
		}
		if !choicesAreDeltas(chunks[others:]) {
			chunks = chunks[:others]
		}
	}
	if len(chunks) == 0 {
		return nil
	}
	p.joinRuns(chunks, extent{started: true, ended: true, gapless: true})
	streams := make([]*stream, events.Len())
	for i, c := range chunks {
		streams[positions[i]] = c.stream
	}
	return streams
}
