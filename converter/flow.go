package converter

import (
	"slices"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/pipeline"
)

// state is what has happened to data so far.
type state int

const (
	unscreened state = iota
	rawLane          // originals that pii_split set aside
	screened
)

// flow is data from one receiver, in one state, in one pipeline.
type flow struct {
	receiver component.ID
	pipeline pipeline.ID
	state    state
}

// export is a flow that reaches an exporter, with a shortest path that takes it there.
type export struct {
	flow
	exporter component.ID
	path     string
}

const arrow = " -> "

// sameSignal lists the connector types known to pass each signal only to pipelines of that
// signal. Any other may turn one signal into another, as spanmetrics copies attributes to labels.
var sameSignal = []string{splitType.String(), "forward", "routing", "failover", "roundrobin", "round_robin"}

// exports follows the data of every receiver through the connectors, breadth first.
// Each flow is visited once, so a cycle ends; the Collector refuses it later.
func (g graph) exports() []export {
	var (
		queue []flow
		paths = map[flow]string{}
		found []export
	)
	enter := func(f flow, from string) {
		if g.pipelines[f.pipeline].redacts() {
			f.state = screened
		}
		if _, seen := paths[f]; !seen {
			paths[f] = from + arrow + f.pipeline.String()
			queue = append(queue, f)
		}
	}
	for _, id := range sortedKeys(g.pipelines) {
		for _, receiver := range g.pipelines[id].Receivers {
			if !g.isConnector(receiver) && !isNop(receiver) {
				enter(flow{receiver, id, unscreened}, receiver.String())
			}
		}
	}
	for i := 0; i < len(queue); i++ {
		f := queue[i]
		for _, exporter := range g.pipelines[f.pipeline].Exporters {
			path := paths[f] + arrow + exporter.String()
			switch {
			case g.isConnector(exporter):
				for _, next := range g.across(exporter, f) {
					enter(next, path)
				}
			case !isNop(exporter):
				found = append(found, export{f, exporter, path})
			}
		}
	}
	return found
}

// across returns what f becomes on the far side of a connector.
func (g graph) across(connector component.ID, f flow) []flow {
	var flows []flow
	lanes := g.instances[connector]
	for _, to := range g.receiving(connector) {
		if to.Signal() != f.pipeline.Signal() && slices.Contains(sameSignal, connector.Type().String()) {
			continue
		}
		next := flow{f.receiver, to, f.state}
		switch {
		case slices.Contains(lanes.Raw, to):
			next.state = rawLane
		case slices.Contains(lanes.Sanitized, to):
			next.state = screened
		}
		flows = append(flows, next)
	}
	return flows
}

// isNop reports whether id is the Collector's receiver that yields nothing or its exporter that discards everything.
func isNop(id component.ID) bool { return id.Type().String() == "nop" }
