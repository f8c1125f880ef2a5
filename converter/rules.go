package converter

import (
	"errors"
	"fmt"
	"slices"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/pipeline"
)

// check returns every fault at once, one a line.
func (g graph) check() error {
	var faults []error
	for _, id := range sortedKeys(g.instances) {
		faults = append(faults, g.checkUsed(id))
		faults = append(faults, g.checkNames(id)...)
	}

	type outlet struct {
		pipeline pipeline.ID
		exporter component.ID
	}
	reported := map[outlet]bool{}
	exports := g.exports()
	for _, e := range exports {
		at := outlet{e.pipeline, e.exporter}
		if e.state == screened || reported[at] {
			continue
		}
		if err := g.checkUnscreened(e, exports); err != nil {
			reported[at] = true
			faults = append(faults, err)
		}
	}
	return errors.Join(faults...)
}

// checkUsed refuses a component that looks like protection and gives none.
func (g graph) checkUsed(id component.ID) error {
	for _, s := range g.pipelines {
		if slices.Contains(s.Processors, id) || slices.Contains(s.Exporters, id) {
			return nil
		}
	}
	list := "processors"
	if id.Type() == splitType {
		list = "exporters"
	}
	return fmt.Errorf("%q is defined but used in no pipeline: add it to the %s of a pipeline, or remove it", id, list)
}

// checkNames refuses lists of pipelines that do not match the graph. A stale exemption would
// otherwise wait for the next pipeline to take its name.
func (g graph) checkNames(id component.ID) []error {
	var faults []error
	settings := g.instances[id]
	for _, name := range settings.Unscreened {
		if _, ok := g.pipelines[name]; !ok {
			faults = append(faults, fmt.Errorf(`%s: "unscreened_pipelines" names %q, which is not a pipeline`, id, name))
		}
	}
	for _, lane := range g.receiving(id) {
		if !slices.Contains(settings.Sanitized, lane) && !slices.Contains(settings.Raw, lane) {
			faults = append(faults, fmt.Errorf(`%s: pipeline %q receives from it but is listed in neither "sanitized" nor "raw"`, id, lane))
		}
	}
	return faults
}

// checkUnscreened decides whether e, which was not screened, may leave.
func (g graph) checkUnscreened(e export, all []export) error {
	if !g.mayExportUnscreened(e.pipeline) {
		mend := fmt.Sprintf("add pii_redaction to the processors of %q", e.pipeline)
		if !slices.Contains([]pipeline.Signal{pipeline.SignalTraces, pipeline.SignalLogs, pipeline.SignalMetrics}, e.pipeline.Signal()) {
			mend = fmt.Sprintf("remove %q (pii_redaction cannot screen %s)", e.pipeline, e.pipeline.Signal())
		}
		return fmt.Errorf("unscreened data can reach an exporter: %s\n  Either %s, or let it export raw data with \"unscreened_pipelines: [%s]\" in the settings of pii_redaction or pii_split",
			e.path, mend, e.pipeline)
	}
	for _, other := range all {
		if other.state != screened || other.exporter != e.exporter {
			continue
		}
		var fault string
		switch {
		case e.state == rawLane:
			fault = fmt.Sprintf("a raw lane shares the exporter %q with sanitized data", e.exporter)
		case e.receiver == other.receiver:
			fault = fmt.Sprintf("an unscreened pipeline shares the receiver %q and the exporter %q with a screened one", e.receiver, e.exporter)
		default:
			continue
		}
		return fmt.Errorf("%s: %s, beside %s\n  Either give %q an exporter of its own, or add pii_redaction to its processors",
			fault, e.path, other.path, e.pipeline)
	}
	return nil
}

// mayExportUnscreened is true of the named pipeline only: the permission does not pass through connectors.
func (g graph) mayExportUnscreened(p pipeline.ID) bool {
	for id, settings := range g.instances {
		isRawLane := slices.Contains(settings.Raw, p) && slices.Contains(g.pipelines[p].Receivers, id)
		if isRawLane || slices.Contains(settings.Unscreened, p) {
			return true
		}
	}
	return false
}
