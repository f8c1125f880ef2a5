// Command scrim finds and redacts personal data and secrets in files, with the Collector's settings.
package main

import (
	"os"

	"github.com/scrim/scrim/internal/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
