package cli

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/scrim/scrim/internal/cli/input"
	"github.com/scrim/scrim/internal/otlp"
)

func (s *screener) screenOTLP(o *outcome, part *input.Part) {
	name := part.Path[len(part.Path)-1]
	r, err := parseRequest(name, part.Text, true)
	readWhole := err == nil
	if !readWhole {
		r, err = parseRequest(name, part.Text, false)
	}
	switch {
	case err != nil:
	case s.locator != nil:
		err = s.scanOTLP(o, part, &r, readWhole)
	default:
		var output string
		if output, err = s.redactOTLP(o, part, &r, readWhole); err == nil {
			s.emit(o, output)
		}
	}
	if err != nil {
		offset, field := firstFault(name, part.Text)
		message := fmt.Sprintf("%.64q has a value that OTLP/JSON does not allow there; the request was left out", s.walker.Redactor().Redact("", field))
		o.problems = append(o.problems, problem{part.At.After(part.Text[:offset]).Line, message, true})
		s.emit(o, "[]")
	}
}

func (s *screener) scanOTLP(o *outcome, part *input.Part, r *request, readWhole bool) error {
	if !readWhole {
		kept, err := r.json()
		if err != nil {
			return err
		}
		o.findings = s.locator.inLeftOut(o.findings, part, string(kept))
	}
	// Log records are screened in no set order. What records share comes before the next of them.
	byRecord, next := map[int][]finding{}, 0
	r.screen(s.walker, func(hit otlp.Hit) {
		o.checkWithheld(part, hit.Withheld)
		record := next
		if hit.Record != otlp.NoRecord {
			record, next = hit.Record, max(next, hit.Record+1)
		}
		byRecord[record] = s.locator.inOTLP(byRecord[record], part, r, &hit)
	})
	for _, record := range slices.Sorted(maps.Keys(byRecord)) {
		o.findings = append(o.findings, byRecord[record]...)
	}
	return nil
}

// redactOTLP returns the screened array. It is the original itself if all of that was read and none has changed.
func (s *screener) redactOTLP(o *outcome, part *input.Part, r *request, readWhole bool) (string, error) {
	original := part.Text
	if !readWhole {
		o.problems = append(o.problems, problem{line: part.At.Line, message: "fields that OTLP does not define were left out"})
	}
	before, err := r.proto()
	if err != nil {
		return "", err
	}
	r.screen(s.walker, func(hit otlp.Hit) { o.checkWithheld(part, hit.Withheld) })
	after, err := r.proto()
	if err != nil {
		return "", err
	}
	// IsValid refuses repeated names, of whose values the parser keeps only one.
	if readWhole && bytes.Equal(before, after) && jsontext.Value(original).IsValid(jsontext.AllowInvalidUTF8(true)) {
		return original, nil
	}
	whole, err := r.json()
	start := bytes.IndexByte(whole, '[')
	if err != nil || start < 0 {
		return "[]", err
	}
	return indentLike(original, whole[start:len(whole)-1])
}

// indentLike lays out a compact array with the indentation and line ends of the original.
func indentLike(original string, array jsontext.Value) (string, error) {
	_, rest, multiline := strings.Cut(original, "\n")
	if !multiline {
		return string(array), nil
	}
	margin := func(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
	prefix := margin(original[strings.LastIndexByte(original, '\n')+1:])
	indent := strings.TrimPrefix(margin(rest), prefix)
	err := array.Indent(jsontext.WithIndentPrefix(prefix), jsontext.WithIndent(indent))
	if strings.Contains(original, "\r\n") {
		return strings.ReplaceAll(string(array), "\n", "\r\n"), err
	}
	return string(array), err
}
