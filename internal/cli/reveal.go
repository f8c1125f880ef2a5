package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"go.opentelemetry.io/collector/config/configopaque"

	"github.com/scrim/scrim/config"
)

func (a *app) revealCommand() *cobra.Command {
	var keys []string
	command := &cobra.Command{
		Use:   "reveal [FILE...]",
		Short: "Decrypt the tokens that the encrypt operator wrote",
		Long:  "Reads text from the files, or from stdin, and writes it with each encrypted token replaced by its value.",
		Example: "  pbpaste | scrim reveal --config collector.yaml\n" +
			"  scrim reveal --key k1=SCRIM_KEY_1 ticket.txt",
		RunE: func(_ *cobra.Command, paths []string) error {
			settings, err := a.settings()
			if err != nil {
				return err
			}
			// Only the keys are needed, and of those only the ones that this person holds.
			keyring := config.Default()
			for _, key := range settings.EncryptionKeys {
				if key.Key != "" {
					keyring.EncryptionKeys = append(keyring.EncryptionKeys, key)
				}
			}
			for _, key := range keys {
				id, variable, _ := strings.Cut(key, "=")
				if os.Getenv(variable) == "" { // not quoted, in case it is the key itself
					return errors.New("--key takes ID=VARIABLE, where VARIABLE is the name of an environment variable that is set")
				}
				keyring.EncryptionKeys = append(keyring.EncryptionKeys, config.EncryptionKey{ID: id, Key: configopaque.String(os.Getenv(variable))})
			}
			if len(keyring.EncryptionKeys) == 0 {
				return errors.New(`no key: give --key, or a --config with "encryption_keys"`)
			}
			r, err := keyring.Redactor()
			if err := errors.Join(err, a.checkNotInput("", paths)); err != nil {
				return err
			}
			return a.eachFile(paths, func(f *file) error {
				return a.eachLine(f, func(out *bytes.Buffer, number int, line []byte) error {
					revealed, err := r.Reveal(string(line))
					if err != nil {
						a.fail(fmt.Errorf("%s: line %d: %w", printable(f.name), number, err))
					}
					out.WriteString(revealed)
					return nil
				})
			})
		},
	}
	command.Flags().StringArrayVar(&keys, "key", nil, "`ID=VARIABLE`: the key with this id is in that environment variable")
	return command
}
