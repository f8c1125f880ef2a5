package config

import (
	"bytes"

	"go.opentelemetry.io/collector/pipeline"
)

// Pipelines is a list of pipelines.
type Pipelines []pipeline.ID

// UnmarshalText splits a lone string at its commas, as confmap does for other lists.
func (p *Pipelines) UnmarshalText(text []byte) error {
	*p = nil
	for name := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		var id pipeline.ID
		if err := id.UnmarshalText(name); err != nil {
			return err
		}
		*p = append(*p, id)
	}
	return nil
}
