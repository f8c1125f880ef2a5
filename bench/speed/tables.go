package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/scrim/scrim/bench/workload"
)

const (
	kilobyte = 1000
	megabyte = 1000 * kilobyte
	// contribSample is how much of a workload contrib's processor gets. It would need seconds for the whole.
	contribSample = megabyte
	// usualValue is the size of a hostile value before it is scaled up.
	usualValue = 16 * kilobyte
)

// A bench holds what the rows of one run share.
type bench struct {
	meter    meter
	patterns []string
	finder   subject
	corpora  []string
	python   string
	texts    map[string]workload.Text
}

type table struct {
	heading []string
	rows    []row
}

type row struct {
	name    string
	measure func() (cells []string, err error)
}

// An input makes a workload when a row needs it.
type input func() ([]workload.Batch, error)

func sized(generate func(size int) []workload.Batch, size int) input {
	return func() ([]workload.Batch, error) { return generate(size), nil }
}

func (b *bench) fromText(language string, generate func(workload.Text) []workload.Batch) input {
	return func() ([]workload.Batch, error) {
		text, err := b.text(language)
		if err != nil {
			return nil, err
		}
		return generate(text), nil
	}
}

func (b *bench) text(language string) (text workload.Text, err error) {
	text, loaded := b.texts[language]
	if !loaded {
		size := megabyte
		if language == "en" {
			size = 6 * megabyte
		}
		text, err = workload.LoadText(b.corpora, language, size)
		b.texts[language] = text
	}
	return text, err
}

func (b *bench) tables() []table {
	var (
		defaults      = scrim(nil)
		noNames       = scrim(settings{"exclude_entities": []any{"PERSON"}})
		prompts       = b.fromText("en", workload.Prompts)
		conversations = b.fromText("en", func(t workload.Text) []workload.Batch { return workload.Conversations(t, 8*megabyte) })
		huge          = b.fromText("en", func(t workload.Text) []workload.Batch { return workload.Huge(t, 16*megabyte) })
		captures      = func() ([]workload.Batch, error) { return workload.Captures(repository + "/testdata") }
	)
	rates := table{[]string{"WORKLOAD", "Scrim MB/s", "contrib", "times", "target", "go-re2", "times"}, []row{
		b.beside("prompts", defaults, prompts, 40),
		b.beside("prompts-no-person", noNames, prompts, 125),
		b.beside("conversations", defaults, conversations, 120),
		b.beside("http-spans", defaults, sized(workload.HTTPSpans, 3*megabyte), 40),
		b.beside("log-lines", defaults, sized(workload.LogLines, 3*megabyte), 40),
		b.beside("captures", defaults, captures, 10),
		b.beside("value-20B", defaults, sized(workload.Tiny, megabyte), 0),
		b.beside("value-16MB", defaults, huge, 0),
		b.beside("connector/flagged", splitter(nil), prompts, 0),
		b.beside("connector/all", splitter(settings{"raw_records": "all"}), prompts, 0),
	}}
	for _, language := range workload.Languages[1:] {
		rates.rows = append(rates.rows, b.beside("language/"+language, defaults, b.fromText(language, workload.Prompts), 0))
	}
	key := strings.Repeat("benchmark", 4)
	for _, operator := range []string{"replace", "number", "mask", "hash", "encrypt", "remove", "keep"} {
		rates.rows = append(rates.rows, b.beside("operator/"+operator, scrim(settings{
			"operators":       settings{"DEFAULT": settings{"type": operator}},
			"hash_key":        key,
			"encryption_keys": []any{settings{"id": "k1", "key": key}},
		}), sized(workload.Contacts, megabyte/2), 0))
	}

	hostile := table{heading: []string{"HOSTILE VALUES", "16 KB", "160 KB", "1.6 MB", "contrib", "worst", "target"}}
	for _, kind := range workload.HostileKinds {
		hostile.rows = append(hostile.rows, b.scaled(kind, defaults))
	}
	return []table{
		rates,
		hostile,
		{[]string{"CORES, BY THE WALL CLOCK", "one MB/s", "two", "times", "target"}, []row{b.twoCores(defaults, prompts)}},
		{[]string{"COMMAND, START-UP INCLUDED", "file MB/s"}, b.commandRows()},
		{[]string{"API, CLIENT INCLUDED", "Scrim MB/s", "Presidio", "times", "target"}, []row{{"analyze", b.analyze}}},
		{[]string{"GO BENCHMARKS"}, []row{{"guard", b.guard}}},
	}
}

// beside times a subject and both peers on one input. A target of 0 means that none is set.
func (b *bench) beside(name string, s subject, in input, target float64) row {
	return row{name, func() ([]string, error) {
		batches, err := in()
		if err != nil {
			return nil, err
		}
		ours, err := b.meter.rate(s, batches)
		if err != nil || b.meter.profiler != nil {
			return []string{figure(ours)}, err
		}
		theirs, err := b.contribRate(batches)
		if err != nil {
			return nil, err
		}
		finding, err := b.meter.rate(b.finder, batches)
		return []string{figure(ours), figure(theirs), times(ours, theirs), verdict(ours, theirs, target), figure(finding), times(ours, finding)}, err
	}}
}

// contribRate times contrib's processor on the first batches. It is 0 if even one is too large to wait for.
func (b *bench) contribRate(batches []workload.Batch) (float64, error) {
	count := 0
	for size := 0; count < len(batches) && size+batches[count].Size() <= contribSample; count++ {
		size += batches[count].Size()
	}
	if count == 0 || b.meter.profiler != nil {
		return 0, nil
	}
	return b.meter.rate(contrib(b.patterns), batches[:count])
}

// scaled times values of 1, 10 and 100 times the usual size. Level rates mean linear time.
func (b *bench) scaled(kind workload.Hostile, s subject) row {
	return row{"hostile/" + kind.Name, func() ([]string, error) {
		var rates []float64
		short := b.meter
		short.budget /= 3
		for _, scale := range []int{1, 10, 100} {
			rate, err := short.rate(s, kind.Batches(scale*usualValue, 100*usualValue))
			if err != nil {
				return nil, err
			}
			rates = append(rates, rate)
		}
		theirs, err := b.contribRate(kind.Batches(usualValue, 20*usualValue))
		worst := slices.Min(rates)
		return []string{figure(rates[0]), figure(rates[1]), figure(rates[2]), figure(theirs), times(worst, theirs), verdict(worst, theirs, 3)}, err
	}}
}

// twoCores needs an otherwise idle machine.
func (b *bench) twoCores(s subject, in input) row {
	return row{"two-cores", func() ([]string, error) {
		batches, err := in()
		if err != nil {
			return nil, err
		}
		defer runtime.GOMAXPROCS(1)
		var rates [2]float64
		for i := range rates {
			m := b.meter
			m.clock, m.senders = wallTime, i+1
			runtime.GOMAXPROCS(m.senders)
			if rates[i], err = m.rate(s, batches); err != nil {
				return nil, err
			}
		}
		return []string{figure(rates[0]), figure(rates[1]), times(rates[1], rates[0]), verdict(rates[1], rates[0], 1.8)}, nil
	}}
}

// figure prints about three digits, or a dash for what was not measured.
func figure(value float64) string {
	switch {
	case value == 0:
		return "-"
	case value < 1:
		return fmt.Sprintf("%.3f", value)
	case value < 10:
		return fmt.Sprintf("%.2f", value)
	case value < 100:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.0f", value)
}

func times(ours, theirs float64) string {
	if theirs == 0 {
		return "-"
	}
	return figure(ours/theirs) + "x"
}

func verdict(ours, theirs, target float64) string {
	switch {
	case target == 0 || theirs == 0:
		return ""
	case ours/theirs < target:
		return fmt.Sprintf("! %gx", target)
	}
	return fmt.Sprintf("%gx", target)
}
