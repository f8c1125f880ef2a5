package otlp

import (
	"slices"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/scrim/scrim/redactor"
)

const bodyLabel = "log.body"

// logEntry is a log record with what the walk needs to know about it.
type logEntry struct {
	record    plog.LogRecord
	event     string
	index     int
	service   string
	inherited bool // its resource or scope had a hit
	adk       *adkLog
	chunk     *chunk
}

// Logs screens ld in place. The chunks that one span logged are screened
// together, wherever in the batch they lie. The observer hears of records in no set order.
func (w *Walker) Logs(ld plog.Logs, observer Observer) Summary {
	p := w.begin(observer)
	var calls callLogs
	for _, rl := range ld.ResourceLogs().All() {
		inResource := screenResource(p, rl, false)
		for _, sl := range rl.ScopeLogs().All() {
			inScope := screenScope(p, sl, false)
			entry := logEntry{service: p.service, inherited: inResource || inScope}
			for i, record := range sl.LogRecords().All() {
				if i%fetchedAtOnce == 0 {
					p.fetchLogs(sl.LogRecords(), i)
				}
				body := record.Body().Str()
				entry.record, entry.event, entry.index = record, eventName(record), p.nextRecord()
				entry.adk, entry.chunk = parseADKLog(body), nil
				if !calls.take(p, &entry) && p.waiting.add(&entry, body) {
					p.waiting.drain(p.screenLog)
				}
			}
			p.waiting.drain(p.screenLog)
		}
	}
	for _, call := range calls.inOrder {
		p.screenCall(call)
	}
	slices.Sort(p.summary.Flagged)
	return p.end()
}

func (p *walk) screenLog(entry *logEntry) {
	p.screen(func() { p.logRecord(entry) })
	p.audit(entry.record.Attributes())
	p.finish(entry.index, entry.inherited)
}

// eventName reads the field, or the attribute that came before it.
func eventName(record plog.LogRecord) string {
	if name := record.EventName(); name != "" {
		return name
	}
	return stringAt(record.Attributes(), "event.name")
}

// cleanSeverities returns the usual severity texts that r leaves as they are. Nothing
// is spread into one, so what the rest of its record holds makes no difference.
func cleanSeverities(r *redactor.Redactor) []string {
	usual := []string{"INFO", "", "info", "DEBUG", "debug", "WARN", "warn", "ERROR", "error", "WARNING", "Information"}
	return slices.DeleteFunc(usual, func(severity string) bool {
		s := r.Redact("", severity)
		return s.Changed() || len(s.Findings()) > 0
	})
}

func (p *walk) logRecord(entry *logEntry) {
	record := entry.record
	at := place{owner: p.eventOwner(entry.event)}
	if entry.chunk != nil && entry.adk == nil {
		at.stream = entry.chunk.stream
	}
	if severity := record.SeverityText(); !slices.Contains(p.cleanSeverities, severity) {
		p.identifier("log.severity_text", redactor.Field{}, severity, record.SetSeverityText)
	} else if !p.writing {
		p.summary.Bytes += len(severity)
	}
	if name := record.EventName(); name != "" {
		p.identifier("log.event_name", redactor.Field{}, name, record.SetEventName)
	}
	p.attributes(record.Attributes(), &at)

	body := record.Body()
	at.label = bodyLabel
	at.piece = at.stream != nil && !at.stream.bodyIsLabel
	switch {
	case entry.adk != nil:
		p.sections(body, entry.adk.sections(p.options.WithholdContent, entry.chunk))
	case p.options.WithholdContent:
		p.withholdFromBody(body, at)
	case !at.piece && !p.writing && body.Type() == pcommon.ValueTypeStr: // p.value, less two calls
		p.text(bodyLabel, redactor.Field{}, body.Str())
	default:
		p.value(body, &at)
	}
}

// section is part of a text body that needs a treatment of its own.
type section struct {
	text   string
	fixed  bool // it is the format's own wording, known to the letter
	role   redactor.Role
	stream *stream
	lane   string // tells apart the streams of one run
}

// sections screens a body that has been cut into parts, and joins them again.
func (p *walk) sections(body pcommon.Value, parts []section) {
	var joined []byte
	edited := false
	for _, part := range parts {
		sanitized, changed := part.text, false
		if !part.fixed && part.text != "" {
			at := place{label: bodyLabel, role: part.role, stream: part.stream, lane: part.lane, piece: part.stream != nil}
			sanitized, changed = p.str(part.text, &at)
		}
		edited = edited || changed
		if p.writing {
			joined = append(joined, sanitized...)
		}
	}
	if edited {
		body.SetStr(string(joined))
	}
}
