package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scrim/scrim/internal/cli/report"
)

type scanFlags struct {
	showValues, json, jsonl, summary bool
	report                           string
}

func (a *app) scanCommand() *cobra.Command {
	var flags scanFlags
	command := &cobra.Command{
		Use:   "scan [FILE...]",
		Short: "List where personal data and secrets are",
		Long: "Reads text, JSON, JSON Lines or OTLP/JSON from the files, or from stdin, and lists each finding.\n" +
			"The exit status is 0 if there is none, 1 if there are any, and 2 if something could not be read.",
		Example: "  scrim scan traces.json\n" +
			"  scrim scan --config collector.yaml --summary --report audit.html export/*.json",
		RunE: func(_ *cobra.Command, paths []string) error {
			settings, err := a.settings()
			if err != nil {
				return err
			}
			if err := settings.Validate(); err != nil {
				return a.inConfig(err)
			}
			operators := settings.Operators
			settings.Operators = nil
			s, err := newScreener(settings)
			if err := errors.Join(err, a.checkNotInput("", paths)); err != nil {
				return err
			}
			if flags.jsonl {
				return a.eachFile(paths, func(f *file) error { return a.scanTexts(f, s.walker.Redactor()) })
			}
			s.locator = &locator{s.walker.Redactor(), operators, flags.showValues, flags.report != ""}
			return a.scan(paths, s, flags)
		},
	}
	set := command.Flags()
	set.BoolVar(&flags.showValues, "show-values", false, "print each value that was found")
	set.BoolVar(&flags.summary, "summary", false, "print only the summary")
	set.BoolVar(&flags.json, "json", false, "print the findings and the summary as one JSON object")
	set.StringVar(&flags.report, "report", "", "also write an HTML report to this `file`")
	set.BoolVar(&flags.jsonl, "jsonl", false, `for scoring: read {"text"} lines and print a {"spans"} line for each`)
	for _, other := range []string{"show-values", "summary", "json", "report"} {
		command.MarkFlagsMutuallyExclusive("jsonl", other)
	}
	return command
}

func (a *app) scan(paths []string, s *screener, flags scanFlags) error {
	if err := a.checkReportPath(flags.report, paths); err != nil {
		return err
	}
	var list listing = textListing{paletteFor(a.stdout)}
	out := a.stdout
	if flags.json {
		list, out = &jsonListing{}, textOnly(out)
	}
	summary := report.New()
	var buffer bytes.Buffer
	err := a.eachFile(paths, func(f *file) error {
		summary.Files++
		defer func() { summary.Bytes += f.read.Load() }()
		return a.screenFile(f, s, func(o *outcome) error {
			buffer.Reset()
			for i := range o.findings {
				found := &o.findings[i]
				found.File = f.name
				summary.Add(report.Finding{Entity: found.Entity, Service: found.Service, Key: found.Key, Sample: found.sample})
				if !found.Kept {
					a.exitWith(exitFindings)
				}
				if !flags.summary {
					list.finding(&buffer, found)
				}
			}
			return write(out, buffer.Bytes())
		})
	})
	if err != nil {
		return err
	}
	summary.Incomplete = a.status == exitTrouble
	buffer.Reset()
	list.summary(&buffer, summary)
	if err := write(out, buffer.Bytes()); err != nil || flags.report == "" {
		return err
	}
	buffer.Reset()
	if err := summary.WriteHTML(&buffer); err != nil {
		return err
	}
	return os.WriteFile(flags.report, buffer.Bytes(), 0o666)
}

// checkReportPath fails before the scan, which may be long.
func (a *app) checkReportPath(path string, inputs []string) error {
	if path == "" {
		return nil
	}
	if err := a.checkNotInput(path, inputs); err != nil {
		return err
	}
	// In "--report *.json" the first input becomes the report.
	if info, err := os.Stat(path); err == nil && info.Size() > 0 && !strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".htm") {
		return fmt.Errorf("--report would overwrite %s, which is not an HTML file", printable(path))
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("--report: %w", err)
	}
	return nil
}
