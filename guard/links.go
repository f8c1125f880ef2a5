package guard

import (
	"strings"

	"github.com/scrim/scrim/guard/internal/links"
)

// linkFilter applies the link policy to Markdown or HTML as it comes, and to
// JSON once it is whole, string by string, so that it stays JSON.
type linkFilter struct {
	hosts   links.Hosts
	markup  *links.Filter // set once the text is known not to be JSON
	held    strings.Builder
	edited  bool   // a JSON string was changed
	opening []byte // the first two bytes that are not spaces
}

// linkFilterFor returns nil for the channels whose URLs no one renders as the agent's.
func (g *Guard) linkFilterFor(channel Channel) *linkFilter {
	if channel.forTools() || channel == UserTranscript {
		return nil
	}
	return &linkFilter{hosts: g.hosts}
}

func (f *linkFilter) write(piece string, last bool) string {
	if f.markup != nil {
		return f.markup.Write(piece, last)
	}
	for i := 0; i < len(piece) && len(f.opening) < 2; i++ {
		if piece[i] > ' ' {
			f.opening = append(f.opening, piece[i])
		}
	}
	if f.held.Len() == 0 && !f.mayBeJSON() {
		f.markup = links.NewFilter(f.hosts)
		return f.markup.Write(piece, last)
	}
	f.held.WriteString(piece)
	if f.mayBeJSON() {
		if !last {
			return ""
		}
		fragments := links.Fragments{Hosts: f.hosts}
		if filtered, ok := mapStrings(f.held.String(), fragments.Filter); ok {
			if fragments.OpenTag { // the strings before it may be shown after it
				filtered, _ = mapStrings(f.held.String(), fragments.Filter)
			}
			f.edited = filtered != f.held.String()
			return filtered
		}
	}
	f.markup = links.NewFilter(f.hosts)
	return f.markup.Write(f.held.String(), last)
}

func (f *linkFilter) changed() bool { return f.edited || f.markup != nil && f.markup.Changed() }

func (f *linkFilter) mayBeJSON() bool {
	switch string(f.opening) {
	case "", "{", "[", `{"`, "[{", "[[", `["`:
		return true
	}
	return false
}
