package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
)

func (a *app) redactCommand() *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:   "redact [FILE...]",
		Short: "Write the input with its personal data and secrets replaced",
		Long:  "Reads text, JSON, JSON Lines or OTLP/JSON from the files, or from stdin, and writes it with every finding replaced.",
		Example: "  scrim redact app.log > app.redacted.log\n" +
			"  kubectl logs -f deploy/agent | scrim redact --config collector.yaml",
		RunE: func(_ *cobra.Command, paths []string) error {
			settings, err := a.settings()
			if err != nil {
				return err
			}
			s, err := newScreener(settings)
			if err != nil {
				return a.inConfig(err)
			}
			if output == "-" {
				output = ""
			}
			if err := a.checkNotInput(output, paths); err != nil {
				return err
			}
			return a.redact(paths, s, output)
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "write to this `file` in place of stdout")
	return command
}

// redact writes to the file named output, or to stdout if that is empty.
func (a *app) redact(paths []string, s *screener, output string) error {
	var created *os.File
	out, lineIsOpen := textOnly(a.stdout), false
	err := a.eachFile(paths, func(f *file) (err error) {
		// Not before an input is open: with the two names swapped, this would empty the real one.
		if output != "" && created == nil {
			if created, err = os.Create(output); err != nil {
				return outputError{err}
			}
			out = textOnly(created)
		}
		if lineIsOpen { // or the last line of one file would run into the first of the next
			if err := write(out, []byte("\n")); err != nil {
				return err
			}
			lineIsOpen = false
		}
		return a.screenFile(f, s, func(o *outcome) error {
			if len(o.output) > 0 {
				lineIsOpen = o.output[len(o.output)-1] != '\n'
			}
			return write(out, o.output)
		})
	})
	if created != nil {
		return errors.Join(err, created.Close())
	}
	return err
}
