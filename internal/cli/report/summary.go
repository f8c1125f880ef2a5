// Package report sums up the findings of a scan, in bounded memory, and shows them as a web page.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	// maxNames and maxNameLength bound a tally, since keys and services come from the input.
	maxNames      = 10_000
	maxNameLength = 200
	others        = "(others)"

	samplesPerEntity = 3
)

// Finding is what the summary needs to know of one. All of it must be sanitized. Only Entity is required.
type Finding struct{ Entity, Service, Key, Sample string }

// Summary counts findings.
type Summary struct {
	Files    int   `json:"files"`
	Bytes    int64 `json:"bytes"`
	Findings int   `json:"findings"`
	// Incomplete says that some input could not be read.
	Incomplete bool  `json:"incomplete"`
	ByEntity   Tally `json:"by_entity"`
	ByService  Tally `json:"by_service"`
	ByKey      Tally `json:"by_key"`

	samples map[string][]Finding // by entity
}

// New returns an empty Summary.
func New() *Summary {
	return &Summary{ByEntity: Tally{}, ByService: Tally{}, ByKey: Tally{}, samples: map[string][]Finding{}}
}

// Add counts a finding.
func (s *Summary) Add(f Finding) {
	s.Findings++
	s.ByEntity.add(f.Entity)
	s.ByService.add(f.Service)
	s.ByKey.add(f.Key)
	samples := s.samples[f.Entity]
	if f.Sample != "" && len(samples) < samplesPerEntity && !slices.ContainsFunc(samples, func(have Finding) bool {
		return have.Sample == f.Sample || have.Key == f.Key && f.Key != ""
	}) {
		s.samples[f.Entity] = append(samples, f)
	}
}

// Headline is the result in one line.
func (s *Summary) Headline() string {
	headline := count(s.Findings, "finding") + " in " + count(s.Files, "file")
	if s.Incomplete {
		headline += "; some input could not be read"
	}
	return headline
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return printer.Sprintf("%d %s", n, noun)
}

// Tally counts findings by a name.
type Tally map[string]int

func (t Tally) add(name string) {
	if len(name) > maxNameLength {
		name = strings.ToValidUTF8(name[:maxNameLength], "") + "…"
	}
	if t[name] == 0 && len(t) >= maxNames {
		name = others
	}
	if name != "" {
		t[strings.Clone(name)]++ // a slice of the input would keep all of it in memory
	}
}

// Row is a name and its count.
type Row struct {
	Name  string
	Count int
}

// Top returns the n largest counts, and a row that sums up any others.
func (t Tally) Top(n int) []Row {
	rows := make([]Row, 0, len(t))
	for name, count := range t {
		rows = append(rows, Row{name, count})
	}
	slices.SortFunc(rows, func(a, b Row) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Name, b.Name)) })
	if len(rows) <= n+1 {
		return rows
	}
	rest := Row{Name: fmt.Sprintf("(%d more)", len(rows)-n)}
	for _, row := range rows[n:] {
		rest.Count += row.Count
	}
	return append(rows[:n], rest)
}
