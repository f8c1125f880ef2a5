package otlp

import (
	"cmp"
	"slices"

	"go.opentelemetry.io/collector/pdata/pcommon"
)

// callID names the span that logged a model call or, without a span, the response.
type callID struct {
	trace    pcommon.TraceID
	span     pcommon.SpanID
	response string
}

// call is the chunk records that one span has in a batch.
type call struct {
	entries []*logEntry
	// The records, screened on their own, that show where a stream begins and ends.
	prompts, answers []moment
}

// moment orders log records: by their time, or by their place in the batch.
type moment struct {
	time  pcommon.Timestamp
	index int
}

func (e *logEntry) moment() moment {
	return moment{cmp.Or(e.record.Timestamp(), e.record.ObservedTimestamp()), e.index}
}

func (m moment) compare(other moment) int {
	return cmp.Or(cmp.Compare(m.time, other.time), cmp.Compare(m.index, other.index))
}

// callLogs sets the chunk records of a batch aside until all have been seen.
type callLogs struct {
	byID    map[callID]*call
	inOrder []*call
}

// take reports whether entry belongs to a call, with which it will be screened.
func (l *callLogs) take(p *walk, entry *logEntry) bool {
	record := entry.record
	if entry.adk == nil && entry.event == "" && record.SpanID().IsEmpty() {
		return false
	}
	id := callID{trace: record.TraceID(), span: record.SpanID()}
	switch {
	case entry.adk != nil && entry.adk.response:
		entry.chunk = entry.adk.chunk()
	case entry.event != "" && p.chunkEvents[entry.event]:
		entry.chunk = readChunk(entry.event, record.Attributes(), record.Body())
	case id.span.IsEmpty():
		return false
	case p.mayBeChunk(entry.event):
		entry.chunk = readChunk(entry.event, record.Attributes(), record.Body())
		if c := l.call(id); entry.chunk.finishes > 0 && !entry.chunk.delta && len(c.entries) == 0 { // a whole answer, as most are
			c.answers = append(c.answers, entry.moment())
			return false
		}
	case isProviderDelta(record.Body().Str()):
		entry.chunk = readChunk(entry.event, record.Attributes(), record.Body())
	case entry.adk != nil:
		// The request is screened with its answer, so the names in it spread there.
		c := l.call(id)
		c.prompts = append(c.prompts, entry.moment())
	case isPromptEvent(entry.event):
		c := l.call(id)
		c.prompts = append(c.prompts, entry.moment())
		return false
	case isAnswerEvent(entry.event), isOllamaLine(record.Body().Str(), "true"):
		c := l.call(id)
		c.answers = append(c.answers, entry.moment())
		return false
	default:
		return false
	}
	if id.span.IsEmpty() {
		id.response = entry.chunk.response
	}
	c := l.call(id)
	c.entries = append(c.entries, new(*entry))
	return true
}

// call finds or starts a call. A chunk that names neither a span nor a response
// cannot be told from those of other calls, so it stands alone.
func (l *callLogs) call(id callID) *call {
	if c := l.byID[id]; c != nil {
		return c
	}
	c := &call{}
	l.inOrder = append(l.inOrder, c)
	if !id.span.IsEmpty() || id.response != "" {
		if l.byID == nil {
			l.byID = map[callID]*call{}
		}
		l.byID[id] = c
	}
	return c
}

// screenCall screens the records of a call as one.
func (p *walk) screenCall(c *call) {
	if len(c.entries) == 0 {
		return
	}
	slices.SortFunc(c.entries, func(a, b *logEntry) int { return a.moment().compare(b.moment()) })
	p.settleChoices(c)
	p.joinCall(c)
	p.screen(func() {
		for _, entry := range c.entries {
			p.logRecord(entry)
			p.audit(entry.record.Attributes())
			p.service = entry.service
			entry.inherited = p.publish(entry.index) || entry.inherited
		}
	})
	for _, entry := range c.entries {
		p.finish(entry.index, entry.inherited)
	}
}

// joinCall cuts the chunks at each prompt, since a span may call the model more
// than once, and closes the edges that a prompt or a whole answer stands at.
func (p *walk) joinCall(c *call) {
	slices.SortFunc(c.prompts, moment.compare)
	slices.SortFunc(c.answers, moment.compare)
	var chunks []*chunk
	var known extent
	var latest moment
	for _, entry := range c.entries {
		if entry.chunk == nil {
			continue
		}
		latest = entry.moment()
		if before, _ := slices.BinarySearchFunc(c.prompts, latest, moment.compare); before > 0 {
			known.ended = true
			p.joinRuns(chunks, known)
			chunks, known, c.prompts = nil, extent{started: true}, c.prompts[before:]
		}
		chunks = append(chunks, entry.chunk)
	}
	known.ended = len(c.answers) > 0 && c.answers[len(c.answers)-1].compare(latest) > 0
	p.joinRuns(chunks, known)
}

func isPromptEvent(event string) bool {
	switch event {
	case "gen_ai.system.message", "gen_ai.user.message", "gen_ai.tool.message", "gen_ai.content.prompt":
		return true
	}
	return false
}

func isAnswerEvent(event string) bool {
	switch event {
	case choiceEvent, "gen_ai.content.completion":
		return true
	}
	return false
}
