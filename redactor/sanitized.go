package redactor

import "slices"

// Sanitized is a value that has been screened. Only this package makes one
// that holds text.
type Sanitized struct {
	text     string
	findings []Finding
	reason   Reason
	changed  bool
}

// String returns the screened text.
func (s Sanitized) String() string { return s.text }

// Findings returns what was found, in order. They do not overlap.
func (s Sanitized) Findings() []Finding { return s.findings }

// Changed reports whether the text differs from the original.
func (s Sanitized) Changed() bool { return s.changed }

// Withheld says why all or part of the value became [Withheld], or is empty.
func (s Sanitized) Withheld() Reason { return s.reason }

// detached returns s with findings of its own.
func (s Sanitized) detached() Sanitized {
	s.findings = slices.Clone(s.findings)
	return s
}

// Finding says where a sensitive value was. It never holds the value.
type Finding struct {
	Entity string
	// Start and End are byte offsets in the original text.
	Start, End int
	// Score is the confidence, from 0 to 1.
	Score float64
	// Rule names the rule that fired.
	Rule string
}

// Reason says why something was withheld.
type Reason string

// The reasons.
const (
	// ReasonSize is for a value over Options.MaxValueBytes.
	ReasonSize Reason = "size"
	// ReasonDepth is for nesting or layers of encoding past Options.MaxDepth.
	ReasonDepth Reason = "depth"
	// ReasonFailure is for a detector that panicked.
	ReasonFailure Reason = "failure"
	// ReasonPolicy is for a field rule or a Role that asked for it.
	ReasonPolicy Reason = "policy"
	// ReasonChunkEdge is for text that may go on in another batch.
	ReasonChunkEdge Reason = "chunk_edge"
)
