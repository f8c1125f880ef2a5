package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/scrim/scrim/internal/cli/report"
)

// A listing is a format for scan's output. The summary comes once, last.
type listing interface {
	finding(out *bytes.Buffer, f *finding)
	summary(out *bytes.Buffer, s *report.Summary)
}

type textListing struct{ palette }

func (l textListing) finding(out *bytes.Buffer, f *finding) {
	place := printable(f.File) + ":" + strconv.Itoa(f.Line)
	if f.Column > 0 {
		place += ":" + strconv.Itoa(f.Column)
	}
	out.WriteString(l.paint(cyan, place) + "  " + l.paint(red, f.Entity))
	record, kept := f.Record, ""
	if f.SpanID != "" {
		record = "span " + f.SpanID
	}
	if f.Kept {
		kept = "(kept)"
	}
	for _, detail := range [][2]string{{faint, f.Rule}, {faint, record}, {bold, f.Key}, {faint, kept}, {yellow, f.Value}} {
		if colour, text := detail[0], detail[1]; text != "" {
			out.WriteString("  " + l.paint(colour, printable(text)))
		}
	}
	out.WriteByte('\n')
}

func (l textListing) summary(out *bytes.Buffer, s *report.Summary) {
	const mostKeys = 20
	if s.Findings > 0 {
		out.WriteByte('\n')
	}
	for _, table := range []struct {
		title string
		rows  []report.Row
	}{{"By entity", s.ByEntity.Top(len(s.ByEntity))}, {"By key", s.ByKey.Top(mostKeys)}} {
		if len(table.rows) > 0 {
			fmt.Fprintln(out, l.paint(bold, table.title))
			for _, row := range table.rows {
				fmt.Fprintf(out, "%8d  %s\n", row.Count, printable(row.Name))
			}
			out.WriteByte('\n')
		}
	}
	fmt.Fprintln(out, l.paint(bold, s.Headline()))
}

// jsonListing writes one object, a finding at a time.
type jsonListing struct{ separator string }

const jsonOpening = `{"findings": [`

func (l *jsonListing) finding(out *bytes.Buffer, f *finding) {
	out.WriteString(cmp.Or(l.separator, jsonOpening) + "\n  ")
	l.separator = ","
	writeJSON(out, f)
}

func (l *jsonListing) summary(out *bytes.Buffer, s *report.Summary) {
	if l.separator == "" {
		out.WriteString(jsonOpening)
	}
	out.WriteString("\n], \"summary\": ")
	writeJSON(out, s)
	out.WriteString("}\n")
}

func writeJSON(out *bytes.Buffer, value any) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) == nil { // the types here always encode
		out.Truncate(out.Len() - len("\n"))
	}
}
