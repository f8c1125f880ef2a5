// Package otlp screens OTLP traces, logs and metrics in place. It knows where
// OTLP and the GenAI conventions put text; package redactor decides what in that
// text is sensitive.
//
// A record (a span with its events and links, a log record, a data point, a
// resource, a scope) is walked once to hand its texts to the redactor. Only if
// something was found is it walked again, by the same code, to write the results
// back. Clean data is therefore never written to and costs no allocation.
package otlp

import (
	"strings"
	"sync"

	"github.com/scrim/scrim/config"
	"github.com/scrim/scrim/redactor"
)

// Options are the settings that concern OTLP rather than text.
type Options struct {
	// Audit adds AuditKey to a changed span or log record.
	Audit bool
	// WithholdContent withholds prompts, answers and tool data.
	WithholdContent bool
	// KeepMedia lets bytes values that are images, audio or files pass.
	KeepMedia bool
	// ChunkEvents names events, beyond the known ones, that hold one piece of a stream.
	ChunkEvents []string
	// Operators are the redactor's, so that the audit can leave out what is kept.
	Operators map[string]config.Operator
}

// Walker screens batches. It is safe for concurrent use.
type Walker struct {
	redactor    *redactor.Redactor
	options     Options
	chunkEvents map[string]bool
	// cleanSeverities need no screening.
	cleanSeverities []string
	walks           sync.Pool
}

// New returns a Walker that screens with r.
func New(r *redactor.Redactor, o Options) *Walker {
	w := &Walker{redactor: r, options: o, chunkEvents: map[string]bool{}, cleanSeverities: cleanSeverities(r)}
	for _, names := range [][]string{knownChunkEvents, o.ChunkEvents} {
		for _, name := range names {
			w.chunkEvents[strings.TrimSpace(name)] = true
		}
	}
	w.walks.New = func() any { return &walk{Walker: w} }
	return w
}

// FromSettings returns the Walker that the settings describe.
func FromSettings(s config.Settings) (*Walker, error) {
	r, err := s.Redactor()
	if err != nil {
		return nil, err
	}
	return New(r, Options{
		Audit:           s.Audits(),
		WithholdContent: s.MessageContent == config.Withhold,
		KeepMedia:       s.Media == config.Keep,
		ChunkEvents:     s.ChunkEvents,
		Operators:       s.Operators,
	}), nil
}

// Redactor returns the redactor that the Walker screens with.
func (w *Walker) Redactor() *redactor.Redactor { return w.redactor }

// Observer hears of each value that has findings or was withheld. It may be nil.
type Observer func(Hit)

// Hit is one value that has findings, was withheld or dropped, or is a chunk that
// lost the rest of a value found in an earlier one.
type Hit struct {
	// Service is the resource's service.name, sanitized.
	Service string
	// Key is the attribute that holds the value, sanitized, or the name of an
	// OTLP field, such as "span.name" or "log.body".
	Key string
	// Record counts the batch's spans, log records or data points from 0. It is
	// NoRecord for a value of a resource, a scope or a metric.
	Record int
	// Original is the raw text that the offsets of Findings refer to. It is empty
	// for what was removed without being read as text.
	Original string
	// Sanitized is the text that took its place.
	Sanitized string
	// Findings are valid only while the Observer runs.
	Findings []redactor.Finding
	Withheld redactor.Reason

	restOf string // the entity, if this is a chunk that lost the rest of a value
}

// NoRecord is the Record of a Hit in something that several records share.
const NoRecord = -1

// Summary describes one screened batch.
type Summary struct {
	// Records is the number of spans, log records or data points.
	Records int
	// Flagged lists, in order, the records with a Hit of their own or in their
	// resource, scope or metric.
	Flagged []int
	// Bytes is the size of the keys and values screened.
	Bytes int
}
