package cli

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/config"
	"github.com/scrim/scrim/internal/cli/input"
	"github.com/scrim/scrim/internal/otlp"
	"github.com/scrim/scrim/redactor"
)

// withheldJSON takes the place of a JSON value that could not be screened.
const withheldJSON = `"` + redactor.Withheld + `"`

// A screener turns records into an outcome. It is safe for concurrent use.
type screener struct {
	walker           *otlp.Walker
	maxDocumentBytes int
	withholdsContent bool
	// locator is set for scan, which wants findings. Otherwise the outcome is the output.
	locator *locator
}

type outcome struct {
	output   []byte
	findings []finding
	problems []problem
}

func newScreener(settings config.Settings) (*screener, error) {
	walker, err := otlp.FromSettings(settings)
	s := &screener{walker: walker, maxDocumentBytes: 4 << 20, withholdsContent: settings.MessageContent == config.Withhold}
	if limit := settings.Limits.MaxValueBytes; limit != nil {
		s.maxDocumentBytes = min(s.maxDocumentBytes, *limit)
	}
	return s, err
}

func (s *screener) screen(records []input.Record) *outcome {
	o := &outcome{}
	rec := s.walker.Redactor().NewRecord()
	defer rec.Release()
	for _, record := range records {
		s.screenRecord(o, rec, record)
	}
	return o
}

func (s *screener) screenRecord(o *outcome, rec *redactor.Record, record input.Record) {
	slots := make([]redactor.Slot, len(record))
	for i := range record {
		slots[i] = add(rec, &record[i])
	}
	rec.Screen()
	results := make([]redactor.Sanitized, len(record))
	for i, slot := range slots {
		if slot != noSlot {
			results[i] = rec.Result(slot)
		}
	}
	rec.Reset()

	for i := range record {
		part := &record[i]
		if part.Header != "" && !strings.HasPrefix(results[i].String(), part.Header) {
			part.Header = "" // it changed, so it could not be taken off again
			s.screenRecord(o, rec, input.Record{*part})
			continue
		}
		if len(part.Cuts) > 0 && isFault(results[i].Withheld()) {
			// One bad line must not take its neighbours with it.
			for _, half := range halves(part) {
				s.screenRecord(o, rec, input.Record{half})
			}
			continue
		}
		o.checkEncoding(part)
		switch part.Kind {
		case input.Syntax:
			s.emit(o, part.Text)
		case input.OTLP:
			s.screenOTLP(o, part)
		case input.BrokenOTLP:
			s.emit(o, withheldJSON)
			o.problems = append(o.problems, problem{part.At.Line, "OTLP/JSON is cut off or not valid JSON; the line was left out", true})
		default:
			s.emit(o, outputOf(part, results[i]))
			o.checkWithheld(part, results[i].Withheld())
			if s.withholdsContent && part.Kind != input.Member && strings.TrimSpace(part.Text) != "" { // a member may be OTLP's own name
				o.problems = append(o.problems, problem{line: part.At.Line, message: `"message_content: withhold" applies to OTLP only; prompts in other input are screened and stay`})
			}
			if s.locator != nil {
				o.findings = s.locator.inText(o.findings, part, results[i])
			}
		}
	}
}

func (s *screener) emit(o *outcome, text string) {
	if s.locator == nil {
		o.output = append(o.output, text...)
	}
}

const noSlot redactor.Slot = -1

func add(rec *redactor.Record, part *input.Part) redactor.Slot {
	switch part.Kind {
	case input.Text, input.Document:
		return rec.Add(redactor.Field{}, part.Header+part.Text)
	case input.Member:
		var field redactor.Field
		for i, key := range part.Path {
			if i > 0 && rec.Enter(field) {
				defer rec.Leave()
			}
			field.Key = key
		}
		// In an array, a number is known to be JSON, and becomes a string if it changes.
		return rec.Add(field, "["+part.Text+"]")
	default:
		return noSlot
	}
}

// outputOf keeps JSON valid and lines apart, even where all of a part was withheld.
func outputOf(part *input.Part, result redactor.Sanitized) string {
	text := result.String()[len(part.Header):]
	switch {
	case text == redactor.Withheld && part.Kind == input.Text:
		text += part.Text[len(strings.TrimRight(part.Text, "\r\n")):]
	case text == redactor.Withheld:
		text = withheldJSON
	case part.Kind == input.Member:
		text = text[1 : len(text)-1]
	}
	if part.Ordinal > 1 && result.Changed() { // or it could collide with another name that changed
		text = strings.TrimSuffix(text, `"`) + "_" + strconv.Itoa(part.Ordinal) + `"`
	}
	return text
}

func halves(part *input.Part) [2]input.Part {
	middle := len(part.Cuts) / 2
	cut := part.Cuts[middle]
	first := input.Part{Kind: input.Text, Text: part.Text[:cut], At: part.At, Cuts: part.Cuts[:middle]}
	second := input.Part{Kind: input.Text, Text: part.Text[cut:], At: part.At.After(first.Text)}
	for _, later := range part.Cuts[middle+1:] {
		second.Cuts = append(second.Cuts, later-cut)
	}
	return [2]input.Part{first, second}
}

// isFault tells what could not be screened from what the settings hold back.
func isFault(reason redactor.Reason) bool {
	return reason == redactor.ReasonSize || reason == redactor.ReasonDepth || reason == redactor.ReasonFailure
}

func (o *outcome) checkWithheld(part *input.Part, reason redactor.Reason) {
	if isFault(reason) {
		o.problems = append(o.problems, problem{line: part.At.Line, message: fmt.Sprintf("a value could not be screened (%s) and counts as %s", reason, redactor.Withheld)})
	}
}

// checkEncoding reports bytes that are not UTF-8. The core reads them as Latin-1, which
// has few in a row, as does a character that was cut off. Whole words are another encoding.
func (o *outcome) checkEncoding(part *input.Part) {
	const shortestWord = 4
	if utf8.ValidString(part.Text) {
		return
	}
	found := problem{message: "the text is not UTF-8 and was read as Latin-1; if it is not, save it as UTF-8"}
	at, inWord := -1, 0
	for i, r := range part.Text {
		if r < utf8.RuneSelf {
			inWord = 0
		} else if r == utf8.RuneError && !strings.HasPrefix(part.Text[i:], string(utf8.RuneError)) {
			if inWord++; inWord == shortestWord {
				at, found = i, problem{message: "the text is neither UTF-8 nor Latin-1, so values in it are missed; save it as UTF-8", fatal: true}
				break
			} else if at < 0 {
				at = i
			}
		}
	}
	found.line = part.At.After(part.Text[:at]).Line
	o.problems = append(o.problems, found)
}
