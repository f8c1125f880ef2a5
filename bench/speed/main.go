// Command speed times Scrim beside its peers, on one core, and prints a table of rates. Run it in bench/.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/scrim/scrim/bench/workload"
)

// repository is the root of the checkout, seen from bench/.
const repository = ".."

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
}

func run() error {
	var (
		only     = flag.String("run", "", "time only the workloads whose name matches this `regexp`")
		list     = flag.Bool("list", false, "print the workloads' names and stop")
		budget   = flag.Duration("time", 300*time.Millisecond, "timed work for each figure")
		corpora  = flag.String("corpora", os.Getenv("SCRIM_CORPORA"), "comma-separated `folders` of LANGUAGE-*.jsonl.gz files to take real text from")
		python   = flag.String("presidio", os.Getenv("SCRIM_PRESIDIO_PYTHON"), "a `python` that has presidio-analyzer and en_core_web_lg")
		profiled = flag.String("cpuprofile", "", "profile Scrim's timed work into this `file`, and leave out the peers")
	)
	flag.Parse()
	selected, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	patterns, err := readPatterns("peer-patterns.json")
	if err != nil {
		return err
	}
	b := &bench{
		meter:    meter{budget: *budget, clock: cpuTime, senders: 1},
		patterns: patterns,
		finder:   finder(patterns),
		corpora:  strings.FieldsFunc(*corpora, func(r rune) bool { return r == ',' }),
		python:   *python,
		texts:    map[string]workload.Text{},
	}
	if *profiled != "" {
		b.meter.profiler = &profiler{}
	}
	runtime.GOMAXPROCS(1)

	matched := false
	for _, table := range b.tables() {
		heading := table.heading
		for _, row := range table.rows {
			if !selected.MatchString(row.name) {
				continue
			}
			matched = true
			if *list {
				fmt.Println(row.name)
				continue
			}
			cells, err := row.measure()
			if err != nil {
				return fmt.Errorf("%s: %w", row.name, err)
			}
			if heading != nil {
				fmt.Println()
				printRow(heading[0], heading[1:])
				heading = nil
			}
			printRow(row.name, cells)
		}
	}
	switch {
	case !matched:
		return errors.New("no workload matches -run; -list prints their names")
	case *list:
		return nil
	}
	b.printMethod()
	if *profiled != "" {
		return b.meter.profiler.write(*profiled)
	}
	return nil
}

func printRow(name string, cells []string) {
	fmt.Printf("%-28s", name)
	for _, cell := range cells {
		fmt.Printf(" %10s", cell)
	}
	fmt.Println()
}

func (b *bench) printMethod() {
	fmt.Printf("\nRates are MB of attribute and body text per CPU-second, on one core (%s, %s/%s).\n", runtime.Version(), runtime.GOOS, runtime.GOARCH)
	fmt.Printf("contrib is redactionprocessor with %d patterns, on a workload's first MB; go-re2 only finds them. ! marks a missed target.\n", len(b.patterns))
	var origins []string
	byOrigin := map[string][]string{}
	for _, language := range workload.Languages {
		if text, used := b.texts[language]; used {
			if byOrigin[text.Origin] == nil {
				origins = append(origins, text.Origin)
			}
			byOrigin[text.Origin] = append(byOrigin[text.Origin], language)
		}
	}
	for _, origin := range origins {
		fmt.Printf("Prompt text (%s): %s.\n", strings.Join(byOrigin[origin], ", "), origin)
	}
	fmt.Println("HTTP spans, log lines, 20-byte values, operator and hostile inputs are always generated.")
}
