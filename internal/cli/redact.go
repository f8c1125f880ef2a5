package cli

import (
	"errors"
	"io"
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
		RunE: func(_ *cobra.Command, paths []string) (err error) {
			settings, err := a.settings()
			if err != nil {
				return err
			}
			s, err := newScreener(settings)
			if err != nil {
				return a.inConfig(err)
			}
			if err := a.checkNotInput(output, paths); err != nil {
				return err
			}
			if output == "" {
				return a.redact(paths, s, textOnly(a.stdout))
			}
			created, err := os.Create(output)
			if err != nil {
				return err
			}
			return errors.Join(a.redact(paths, s, textOnly(created)), created.Close())
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "write to this `file` in place of stdout")
	return command
}

func (a *app) redact(paths []string, s *screener, out io.Writer) error {
	lineIsOpen := false
	return a.eachFile(paths, func(f *file) error {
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
}
