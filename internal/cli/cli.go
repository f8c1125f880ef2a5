// Package cli is the scrim command.
package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/spf13/cobra"
)

// The exit statuses.
const (
	exitClean    = 0
	exitFindings = 1
	exitTrouble  = 2
)

// app is one run of the command.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	configs        []string
	component      string
	// settingsFiles are the files that the settings were read from.
	settingsFiles []string

	mu     sync.Mutex // guards status and stderr
	status int
}

// Run runs the command with the given arguments and returns its exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := &cobra.Command{
		Use:   "scrim",
		Short: "Find and redact personal data and secrets in text, JSON and OTLP/JSON",
		Long: "Scrim finds and redacts personal data and secrets in text, JSON, JSON Lines and OTLP/JSON,\n" +
			"with the same core and settings as its OpenTelemetry Collector processor.",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		root.Version = build.Main.Version
	}
	root.PersistentFlags().StringArrayVarP(&a.configs, "config", "c", nil, "take the settings from this Collector YAML `file`; repeat to merge several")
	root.PersistentFlags().StringVar(&a.component, "component", "", "the `id` of the component to take them from, if there are several")
	root.AddCommand(a.redactCommand(), a.scanCommand(), a.revealCommand(), a.entitiesCommand())
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args in place of nil
	root.SetOut(stdout)
	root.SetErr(stderr)
	if err := root.Execute(); err != nil {
		a.fail(err)
	}
	return a.status
}

// warn prints a message that does not change the exit status.
func (a *app) warn(message string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	_, _ = fmt.Fprintf(a.stderr, "%sscrim: %s\n", a.eraseLine(), escapeControls(strings.TrimSpace(message), "\n\t")) // there is nowhere else to say it
}

// fail reports an error. The caller may go on with other work.
func (a *app) fail(err error) {
	a.warn(err.Error())
	a.exitWith(exitTrouble)
}

func (a *app) exitWith(status int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.status = max(a.status, status)
}

// outputError marks a failure to write, after which there is no point in reading on.
type outputError struct{ error }

func isOutputError(err error) bool {
	_, ok := errors.AsType[outputError](err)
	return ok
}
