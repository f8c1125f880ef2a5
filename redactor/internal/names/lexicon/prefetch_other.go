//go:build !amd64 || purego

package lexicon

import "github.com/scrim/scrim/redactor/internal/scan"

func prefetch(*Table, []scan.Word) {}
