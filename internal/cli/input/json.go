package input

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	space = " \t\r\n"
	// maxPathLength bounds how deep a document is taken apart, since each level reads its start again.
	maxPathLength = 32
)

// otlpNames has both spellings that the protobuf JSON mapping allows.
var otlpNames = []string{"resourceSpans", "resourceLogs", "resourceMetrics", "resource_spans", "resource_logs", "resource_metrics"}

// holdsOTLP reports whether one of otlpNames opens an array in data.
func holdsOTLP(data []byte) bool {
	for {
		start := bytes.Index(data, []byte(`"resource`))
		if start < 0 {
			return false
		}
		name, rest, _ := bytes.Cut(data[start+1:], []byte(`"`))
		value, isName := bytes.CutPrefix(bytes.TrimLeft(rest, space), []byte(":"))
		if isName && slices.Contains(otlpNames, string(name)) && bytes.HasPrefix(bytes.TrimLeft(value, space), []byte("[")) {
			return true
		}
		data = data[start+1:]
	}
}

// measure returns where the JSON value at the start of the window ends. If that is past limit, the error is
// errTooLarge. If it is not valid, end is about where that shows.
func (s *splitter) measure(limit int) (end int, err error) {
	ahead := &lookahead{window: &s.window, limit: limit}
	s.decoder.Reset(ahead, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	err = s.decoder.SkipValue()
	end = int(s.decoder.InputOffset())
	if errors.Is(err, errTooLarge) || end > limit {
		return end, errTooLarge
	}
	return end, err
}

// takeJSON takes what starts with a bracket, which may still turn out to be text.
func (s *splitter) takeJSON() error {
	end, err := s.measure(s.options.MaxDocumentBytes)
	hasOTLP := holdsOTLP(s.data[:end])
	switch {
	case errors.Is(err, errTooLarge), err == nil && hasOTLP:
		s.endRecord()
		return s.takeApart(nil)
	case err != nil:
		return s.takeBroken(end, hasOTLP)
	}
	after := s.skip(end, " \t")
	if indented := s.data[0] == ' ' || s.data[0] == '\t'; indented && s.recordSize > 0 || strings.IndexByte("\r\n{\x00", s.peek(after)) < 0 {
		return s.takeLines(end)
	}
	// A document amid text shares its record. Otherwise, as in JSON Lines, it is one.
	alone := s.recordSize == 0 || s.recordSize >= recordBytes
	s.takePart(Document, end, nil)
	if next := s.peek(after - end); next == '\r' || next == '\n' {
		lineEnd, _ := s.lineEnd(0)
		s.takePart(Syntax, lineEnd, nil)
	}
	if s.lineGoesOn = false; alone {
		s.endRecord()
	}
	return nil
}

// takeBroken takes what was valid JSON as far as offset.
func (s *splitter) takeBroken(offset int, hasOTLP bool) error {
	firstLine, ok := s.lineEnd(0)
	if !ok {
		return s.tooLong("a line")
	}
	oneLine := offset <= firstLine
	if !oneLine && s.peek(firstLine) == '{' { // a line that was cut short may have taken the next for its missing value
		secondLine, _ := s.lineEnd(firstLine)
		oneLine = offset <= secondLine
	}
	switch {
	case !hasOTLP && oneLine:
		return s.takeLines(0)
	case !hasOTLP:
		return s.takeLines(offset - 1)
	case oneLine && (s.peek(firstLine) == 0 || strings.IndexByte("{\r\n", s.peek(firstLine)) >= 0):
		s.endRecord()
		s.takePart(BrokenOTLP, len(bytes.TrimRight(s.data[:firstLine], space)), nil)
		s.endRecord()
		return nil
	}
	return s.errorAt(offset, "OTLP/JSON is cut off or not valid JSON")
}

// takeApart takes an object or an array, with each name and value as a record of its own.
func (s *splitter) takeApart(path []string) error {
	if len(path) > maxPathLength {
		return s.errorAt(0, fmt.Sprintf("a large JSON document is nested over %d deep", maxPathLength))
	}
	s.takeSyntax(space)
	inObject := s.peek(0) == '{'
	s.takePart(Syntax, 1, nil)
	for ordinal := 1; s.stopped == nil; ordinal++ {
		if next := s.takeSyntax(space + ","); next == '}' || next == ']' {
			s.takePart(Syntax, 1, nil)
			s.endRecord()
			break
		}
		var name []byte
		if inObject {
			end, err := s.measure(MaxPartBytes)
			if err != nil || s.data[0] != '"' {
				return s.notJSON(end, err)
			}
			name, _ = jsontext.AppendUnquote(nil, s.data[:end]) // invalid UTF-8 comes out replaced
			s.takePart(Member, end, nil)
			s.record[len(s.record)-1].Ordinal = ordinal
			s.takeSyntax(space + ":")
		}
		if err := s.takeValue(append(slices.Clip(path), string(name))); err != nil {
			return err
		}
		s.endRecord()
	}
	return nil
}

// takeSyntax takes the bytes that are among chars, and returns the one after them.
func (s *splitter) takeSyntax(chars string) byte {
	for end := s.skip(0, chars); end > 0; end = s.skip(0, chars) {
		if s.data[end-1] == '\r' && s.peek(end) == '\n' {
			end++ // one line end, not two
		}
		if s.takePart(Syntax, end, nil); s.recordSize > recordBytes {
			s.endRecord()
		}
	}
	return s.peek(0)
}

func (s *splitter) takeValue(path []string) error {
	kind, limit := Member, MaxPartBytes
	first := s.peek(0)
	divisible := first == '{' || first == '['
	if first == '[' && slices.Contains(otlpNames, path[len(path)-1]) {
		kind, divisible = OTLP, false
	} else if divisible {
		limit = s.options.MaxDocumentBytes
	}
	end, err := s.measure(limit)
	switch {
	case divisible && (errors.Is(err, errTooLarge) || err == nil && holdsOTLP(s.data[:end])):
		return s.takeApart(path)
	case err != nil:
		return s.notJSON(end, err)
	}
	s.takePart(kind, end, path)
	return nil
}

func (s *splitter) notJSON(offset int, err error) error {
	if errors.Is(err, errTooLarge) {
		return s.tooLong("a JSON string or an OTLP request")
	}
	return s.errorAt(offset, "a large JSON document is cut off or not valid")
}
