package report

import (
	_ "embed"
	"html/template"
	"io"
	"regexp"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const barsPerChart = 15

//go:embed report.html
var pageSource string

var (
	printer     = message.NewPrinter(language.English)
	placeholder = regexp.MustCompile(`<[A-Z][A-Z0-9_]*(?: [^<>]{1,60})?>`)
)

type chart struct {
	Title   string
	Rows    []Row
	Longest int
}

// chart shows a tally so that its bars add up to all findings. It has no rows if the tally is empty.
func (s *Summary) chart(title string, t Tally, bars int) chart {
	c := chart{Title: title, Rows: t.Top(bars)}
	without := s.Findings
	for _, count := range t {
		without -= count
	}
	if without > 0 && len(t) > 0 {
		c.Rows = append(c.Rows, Row{"(none)", without})
	}
	for _, row := range c.Rows {
		c.Longest = max(c.Longest, row.Count)
	}
	return c
}

// A stretch of a sample is text, and the placeholder after it if there is one.
type stretch struct{ Text, Placeholder string }

func stretches(sample string) (list []stretch) {
	done := 0
	for _, match := range placeholder.FindAllStringIndex(sample, -1) {
		list = append(list, stretch{sample[done:match[0]], sample[match[0]:match[1]]})
		done = match[1]
	}
	return append(list, stretch{Text: sample[done:]})
}

// WriteHTML writes one page that loads nothing and runs no script.
func (s *Summary) WriteHTML(w io.Writer) error {
	page, err := template.New("report").Funcs(template.FuncMap{
		"number":    func(n int) string { return printer.Sprintf("%d", n) },
		"megabytes": func(n int64) string { return printer.Sprintf("%.2f MB", float64(n)/1e6) },
		"percent":   func(part, whole int) float64 { return float64(1000*part/whole) / 10 },
		"stretches": stretches,
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	entities := s.chart("By entity", s.ByEntity, len(s.ByEntity))
	var samples []Finding
	for _, row := range entities.Rows {
		samples = append(samples, s.samples[row.Name]...)
	}
	return page.Execute(w, struct {
		*Summary
		Charts  []chart
		Samples []Finding
	}{s, []chart{entities, s.chart("By service", s.ByService, barsPerChart), s.chart("By key", s.ByKey, barsPerChart)}, samples})
}
