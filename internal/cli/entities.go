package cli

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/scrim/scrim/redactor"
)

type entity struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

func (a *app) entitiesCommand() *cobra.Command {
	var asJSON, asMarkdown bool
	command := &cobra.Command{
		Use:   "entities",
		Short: "List what Scrim finds",
		Long:  "Lists the built-in entities or, with --config, those that the settings switch on.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			entities, err := a.entities()
			if err != nil {
				return err
			}
			var out bytes.Buffer
			switch {
			case asJSON:
				writeJSON(&out, entities)
				out.WriteByte('\n')
			case asMarkdown:
				out.WriteString("| Entity | What it is |\n| --- | --- |\n")
				for _, e := range entities {
					fmt.Fprintf(&out, "| `%s` | %s |\n", e.Name, strings.NewReplacer("|", `\|`, "<", `\<`).Replace(e.Description))
				}
			default:
				table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
				for _, e := range entities {
					_, _ = fmt.Fprintf(table, "%s\t%s\n", e.Name, e.Description) // a buffer takes every write
				}
				_ = table.Flush()
			}
			return write(a.stdout, out.Bytes())
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	command.Flags().BoolVar(&asMarkdown, "markdown", false, "print a Markdown table")
	command.MarkFlagsMutuallyExclusive("json", "markdown")
	return command
}

func (a *app) entities() ([]entity, error) {
	settings, err := a.settings()
	if err != nil {
		return nil, err
	}
	r, err := settings.Redactor()
	if err != nil {
		return nil, a.inConfig(err)
	}
	builtIn := redactor.Entities()
	entities := []entity{}
	for _, name := range r.Entities() {
		described := entity{name, "Custom"}
		if i := slices.IndexFunc(builtIn, func(e redactor.Entity) bool { return e.Name == name }); i >= 0 {
			described.Description = builtIn[i].Description
		}
		entities = append(entities, described)
	}
	return entities, nil
}
