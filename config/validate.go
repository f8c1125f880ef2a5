package config

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"go.opentelemetry.io/collector/pipeline"
)

// Validate reports the settings that cannot be used, quoting each one's key. It
// reads the terms files and builds the rules, so whatever passes also starts.
func (s Settings) Validate() error {
	_, err := s.Redactor()
	return err
}

// check covers what the redactor cannot see: the settings that are not its own,
// and the difference between a setting left out and one written as empty or 0.
func (s Settings) check() error {
	errs := []error{
		notEmpty("entities", s.Entities, "leave it out to find every entity, or name those you want (custom ones too)"),
		notEmpty("phone_regions", s.PhoneRegions, "leave it out for the default regions, or name those you want"),
		oneOf("message_content", s.MessageContent, Screen, Withhold),
		oneOf("media", s.Media, Withhold, Keep),
		positive("limits::max_value_bytes", s.Limits.MaxValueBytes),
		positive("limits::max_depth", s.Limits.MaxDepth),
	}
	if t := s.NameThreshold; t != nil && (*t <= 0 || *t > 1 || math.IsNaN(*t)) {
		errs = append(errs, fmt.Errorf(`"name_threshold" must be above 0 and at most 1, not %v`, *t))
	}
	if slices.Contains(trimmed(s.ChunkEvents), "") {
		errs = append(errs, errors.New(`"chunk_events" holds an empty name`))
	}
	for _, name := range s.UnscreenedPipelines {
		if err := new(pipeline.ID).UnmarshalText([]byte(name)); err != nil {
			errs = append(errs, fmt.Errorf(`"unscreened_pipelines": %q is not a pipeline: %w`, name, err))
		}
	}
	return errors.Join(errs...)
}

// notEmpty refuses "key: []", which could mean none as well as the default.
func notEmpty(key string, list []string, advice string) error {
	if list != nil && len(list) == 0 {
		return fmt.Errorf("%q is empty: %s", key, advice)
	}
	return nil
}

func oneOf(key, value string, choices ...string) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("%q must be %s, not %q", key, strings.Join(choices, " or "), value)
}

func positive(key string, n *int) error {
	if n != nil && *n <= 0 {
		return fmt.Errorf("%q must be above 0, not %d", key, *n)
	}
	return nil
}

var graphChecked atomic.Bool

// MarkGraphChecked records that this process has Scrim's converter, which checks
// the pipeline graph. Only the converter calls it.
func MarkGraphChecked() { graphChecked.Store(true) }

// Inline is Settings as a component's config squashes them in. It has no Validate,
// whose errors the Collector would report under a "settings" key that no one wrote.
type Inline Settings

// Check validates the settings. It also refuses unscreened_pipelines in a collector
// built without the converter, where it would promise a check that never runs. The
// CLI reads the same YAML but runs no pipeline, so Validate does not.
func (s Inline) Check() error {
	if len(s.UnscreenedPipelines) > 0 && !graphChecked.Load() {
		return errors.New(`"unscreened_pipelines" needs Scrim's converter, and this collector was built without it: ` +
			`add it under "converters" in the ocb manifest, or remove the setting`)
	}
	return Settings(s).Validate()
}
