// Package guard screens what an agent sends to its model, its tools and its
// user, before it is sent.
//
// Build one [Guard] for the process and begin one [Turn] for each request. Pass
// the history through [Turn.Prompt] before every model call, tool calls and
// results through [Turn.ToolCall] and [Turn.ToolResult], and all that the user
// will see through [Turn.Release] or a [Stream].
package guard

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/scrim/scrim/guard/internal/links"
	"github.com/scrim/scrim/redactor"
)

// Guard is a compiled policy. It is safe for concurrent use.
type Guard struct {
	redactor      *redactor.Redactor
	entities      map[string]string // each name maps to itself, to look it up without keeping the text
	release       ReleaseOptions
	input, output []*rule
	hosts         links.Hosts
	schema        *schema
	tools         *toolPolicy
	checks        []Check
}

// New compiles a policy that finds values with r. An error quotes the YAML key at fault.
func New(r *redactor.Redactor, o Options) (*Guard, error) {
	g := &Guard{redactor: r, entities: map[string]string{}}
	for _, entity := range r.Entities() {
		g.entities[entity] = entity
	}
	var errs [7]error
	g.release, errs[0] = o.Release.withDefaults()
	g.input, errs[1] = g.compileRules("input::deny", o.Input.Deny)
	g.output, errs[2] = g.compileRules("output::deny", o.Output.Deny)
	if g.hosts, errs[3] = links.NewHosts(o.Output.AllowedHosts); errs[3] != nil {
		errs[3] = fmt.Errorf(`"output::allowed_hosts": %w`, errs[3])
	}
	g.schema, errs[4] = compileSchema(o.Output)
	g.tools, errs[5] = compileTools(o.Tools)
	g.checks, errs[6] = prepareChecks(o.Checks)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	return g, nil
}

// Mode returns how a channel is released.
func (g *Guard) Mode(channel Channel) Mode {
	switch channel {
	case Text:
		if g.schema != nil {
			return Buffered // half a JSON value cannot be checked
		}
		return g.release.Mode
	case Transcript, UserTranscript:
		return cmp.Or(g.release.Transcripts, g.release.Mode)
	case Internal:
		if !g.release.InternalEvents {
			return Dropped
		}
		return g.release.Mode
	case Audio:
		return Unscreened
	default:
		return Buffered
	}
}
