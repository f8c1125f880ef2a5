package connector

import (
	"errors"
	"fmt"
	"slices"

	"go.opentelemetry.io/collector/pipeline"

	"github.com/scrim/scrim/config"
)

// The values of raw_records.
const (
	rawFlagged = "flagged"
	rawAll     = "all"
)

// Config is the connector's configuration.
type Config struct {
	Settings config.Inline `mapstructure:",squash"`
	// Sanitized pipelines get the redacted data.
	Sanitized config.Pipelines `mapstructure:"sanitized"`
	// Raw pipelines get the originals.
	Raw config.Pipelines `mapstructure:"raw"`
	// RawRecords is "flagged", for only the records in which something was found, or "all".
	RawRecords string `mapstructure:"raw_records"`
}

// Validate checks the settings and the lanes.
func (c *Config) Validate() error {
	errs := []error{c.Settings.Check()}
	if len(c.Sanitized) == 0 {
		errs = append(errs, errors.New(`"sanitized" must name at least one pipeline`))
	}
	if c.RawRecords != "" && c.RawRecords != rawFlagged && c.RawRecords != rawAll {
		errs = append(errs, fmt.Errorf(`"raw_records" must be %s or %s, not %q`, rawFlagged, rawAll, c.RawRecords))
	}
	lanes := slices.Concat(c.Sanitized, c.Raw)
	for i, id := range lanes {
		if slices.Contains(lanes[:i], id) {
			errs = append(errs, fmt.Errorf(`pipeline %q is named more than once in "sanitized" and "raw"`, id))
		}
	}
	return errors.Join(errs...)
}

// router is the Collector's router for any one signal.
type router[C any] interface {
	Consumer(...pipeline.ID) (C, error)
	PipelineIDs() []pipeline.ID
}

// lanes returns the consumers of one signal's two lanes. raw is nil without a raw lane.
func lanes[C any](c *Config, signal pipeline.Signal, next any) (sanitized, raw C, err error) {
	routes, ok := next.(router[C])
	if !ok {
		return sanitized, raw, errors.New("the next consumer is not a router")
	}
	sanitizedIDs, rawIDs := ofSignal(c.Sanitized, signal), ofSignal(c.Raw, signal)
	for _, id := range routes.PipelineIDs() {
		if !slices.Contains(sanitizedIDs, id) && !slices.Contains(rawIDs, id) {
			return sanitized, raw, fmt.Errorf(`pipeline %q receives from this connector but is in neither "sanitized" nor "raw"`, id)
		}
	}
	if len(sanitizedIDs) == 0 {
		return sanitized, raw, fmt.Errorf(`"sanitized" names no %s pipeline`, signal)
	}
	if sanitized, err = routes.Consumer(sanitizedIDs...); err != nil {
		return sanitized, raw, fmt.Errorf(`"sanitized" names a pipeline that does not receive from this connector: %w`, err)
	}
	if len(rawIDs) > 0 {
		if raw, err = routes.Consumer(rawIDs...); err != nil {
			return sanitized, raw, fmt.Errorf(`"raw" names a pipeline that does not receive from this connector: %w`, err)
		}
	}
	return sanitized, raw, nil
}

func ofSignal(ids []pipeline.ID, signal pipeline.Signal) []pipeline.ID {
	return slices.DeleteFunc(slices.Clone(ids), func(id pipeline.ID) bool { return id.Signal() != signal })
}
