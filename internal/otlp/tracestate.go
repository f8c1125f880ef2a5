package otlp

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/scrim/scrim/redactor"
)

const (
	traceStateLabel    = "trace_state"
	maxTraceStateValue = 256
)

// traceState screens a W3C tracestate member by member, so that it stays valid.
// A member whose key is sensitive is left out, since no placeholder is a valid key.
func (p *walk) traceState(state pcommon.TraceState) {
	raw := state.AsRaw()
	if raw == "" {
		return
	}
	var members []string
	edited := false
	for member := range strings.SplitSeq(raw, ",") {
		sanitized, changed := p.traceStateMember(member)
		edited = edited || changed
		if p.writing && sanitized != "" {
			members = append(members, sanitized)
		}
	}
	if edited {
		state.FromRaw(strings.Trim(strings.Join(members, ","), " \t"))
	}
}

// traceStateMember returns the member as it should stand, "" to leave it out.
func (p *walk) traceStateMember(member string) (string, bool) {
	key, value, wellFormed := strings.Cut(strings.Trim(member, " \t"), "=")
	if !wellFormed {
		if _, changed := p.text(traceStateLabel, redactor.Field{}, member); changed {
			return "", true
		}
		return member, false
	}
	name, action := p.key(key, false)
	value, changed := p.text(traceStateLabel, redactor.Field{Key: key}, value)
	value = strings.TrimRight(value, " ")
	switch {
	case name != key, changed && (value == "" || action == redactor.ActionDrop):
		return "", true
	case !changed:
		return member, false
	case len(value) > maxTraceStateValue || strings.ContainsFunc(value, invalidInTraceState):
		value = redactor.Withheld
	}
	return key + "=" + value, true
}

func invalidInTraceState(r rune) bool { return r < ' ' || r > '~' || r == ',' || r == '=' }
