package input

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// Text is cut at a blank line once a record is this long, at any line that starts afresh at twice that, and anywhere
// at sixteen times. Lines decide before bytes do, so that line ends make no difference to what is found.
const (
	recordLines = 1000
	recordBytes = 256 << 10
)

const (
	// batchBytes is how much goes to the consumer at a time.
	batchBytes = 128 << 10
	// pause is how long a live source may be silent before what has come so far is passed on.
	pause = 250 * time.Millisecond
)

// Options tune Split.
type Options struct {
	// Live is for a pipe or a terminal, where more may come much later.
	Live bool
	// MaxDocumentBytes is the size past which a JSON document is taken apart.
	MaxDocumentBytes int
}

type splitter struct {
	window
	options Options
	decoder jsontext.Decoder

	consume   func([]Record) error
	stopped   error // what consume returned
	batch     []Record
	batchSize int

	record       Record
	recordLines  int
	recordSize   int
	text         []byte // lines that are not yet a part of record
	cuts         []int
	header       header
	inArmor      bool // between the BEGIN and END lines of a PEM or PGP block
	lineGoesOn   bool
	lastWasBlank bool
}

// Split reads source to its end and hands the records to consume, a batch at a time. If it fails, what came before
// the fault has been handed over.
func Split(source io.Reader, options Options, consume func([]Record) error) error {
	s := &splitter{window: window{source: source, at: Position{1, 1}}, options: options, consume: consume}
	if options.Live {
		s.source = watched{source, s.passOnDuringPause}
	}
	var err error
	for err == nil && s.stopped == nil && (len(s.data) > 0 || s.more()) {
		if first := s.peek(s.skip(0, " \t")); first == '{' || first == '[' {
			err = s.takeJSON()
		} else {
			err = s.takeLines(0)
		}
	}
	s.endRecord()
	s.endBatch()
	for _, first := range []error{s.stopped, s.failure()} {
		if first != nil {
			return first
		}
	}
	return err
}

// takeLines takes text, up to the end of the line that holds offset.
func (s *splitter) takeLines(offset int) error {
	end, ok := s.lineEnd(offset)
	if !ok {
		return s.tooLong("a line")
	}
	lines := s.take(end)
	content := bytes.TrimSpace(lines)
	// Indentation, a closing bracket or an open end ties a line to the one before, as in YAML or a stack trace.
	afresh := !s.inArmor && !s.lineGoesOn && len(content) > 0 && strings.IndexByte(" \t}])", lines[0]) < 0
	length := max(s.recordLines/recordLines, s.recordSize/recordBytes)
	if afresh && (length >= 2 || length >= 1 && s.lastWasBlank) || length >= 16 && !s.inArmor || length >= 32 {
		s.endRecord()
		s.inArmor = false
	}
	if s.header.see(lines) {
		s.endText()
		s.header.above = ""
	}
	if afresh && len(s.text) > 0 {
		s.cuts = append(s.cuts, len(s.text))
	}
	s.text = append(s.text, lines...)
	s.recordLines++
	s.recordSize += len(content)
	s.lastWasBlank = len(content) == 0
	s.lineGoesOn = len(content) > 0 && strings.IndexByte(`:=,\{[(`, content[len(content)-1]) >= 0
	if bytes.Contains(content, []byte("-----")) {
		begin, end := bytes.LastIndex(content, []byte("-----BEGIN ")), bytes.LastIndex(content, []byte("-----END "))
		s.inArmor = begin > end || s.inArmor && end < 0
	}
	return nil
}

func (s *splitter) tooLong(what string) error {
	return s.errorAt(0, fmt.Sprintf("%s is over the limit of %d MiB", what, MaxPartBytes>>20))
}

// errorAt describes a fault at an offset in the window.
func (s *splitter) errorAt(offset int, fault string) error {
	s.endText()
	return fmt.Errorf("line %d: %s; the rest was not read", s.at.After(string(s.data[:offset])).Line, fault)
}

// takePart adds the next n bytes to the record.
func (s *splitter) takePart(kind Kind, n int, path []string) {
	if n > 0 {
		s.endText()
		s.recordSize += n
		s.add(Part{Kind: kind, Text: string(s.take(n)), Path: path})
	}
}

func (s *splitter) add(part Part) {
	const overhead = 64
	part.At, s.at = s.at, s.at.After(part.Text)
	s.record = append(s.record, part)
	s.batchSize += len(part.Text) + overhead
}

func (s *splitter) endText() {
	if len(s.text) > 0 {
		s.add(Part{Kind: Text, Text: string(s.text), Cuts: s.cuts, Header: s.header.above})
		s.header.above = s.header.line
		s.text, s.cuts = s.text[:0], nil
	}
}

func (s *splitter) endRecord() {
	if s.endText(); len(s.record) > 0 {
		s.batch = append(s.batch, s.record)
	}
	s.record, s.recordLines, s.recordSize = nil, 0, 0
	if s.batchSize >= batchBytes {
		s.endBatch()
	}
}

func (s *splitter) endBatch() {
	if len(s.batch) > 0 && s.stopped == nil {
		s.stopped = s.consume(s.batch)
	}
	s.batch, s.batchSize = nil, 0
}

func (s *splitter) passOnDuringPause() {
	if !s.inArmor && !s.lineGoesOn {
		s.endRecord()
	}
	s.endBatch()
}

// watched calls onPause, while the caller of Read waits, if the source is slow to answer.
type watched struct {
	source  io.Reader
	onPause func()
}

func (w watched) Read(p []byte) (int, error) {
	done := make(chan struct{})
	timer := time.AfterFunc(pause, func() {
		w.onPause()
		close(done)
	})
	n, err := w.source.Read(p)
	if !timer.Stop() {
		<-done
	}
	return n, err
}
