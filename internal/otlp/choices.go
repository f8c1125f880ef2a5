package otlp

import "slices"

// choiceEvent holds a whole answer, or a delta if an SDK emits one for each chunk.
const choiceEvent = "gen_ai.choice"

// mayBeChunk reports whether an event of that name is a chunk only if choicesAreDeltas says so.
func (p *walk) mayBeChunk(event string) bool {
	return event == choiceEvent && !p.options.WithholdContent && !p.chunkEvents[event]
}

// choicesAreDeltas reports whether the choice events of one span are pieces: they
// say so, or one without a finish reason is followed by more of its answer.
func choicesAreDeltas(choices []*chunk) bool {
	if slices.ContainsFunc(choices, func(c *chunk) bool { return c.delta && c.finishes == 0 }) {
		return true
	}
	if len(choices) < 2 || choices[0].finishes > 0 {
		return false
	}
	first, last := choices[0], choices[len(choices)-1]
	if last.finishes == 0 {
		// They may as well be whole answers, whose first and last words are no open edges.
		first.first, last.last = true, true
		return slices.ContainsFunc(choices[1:], func(c *chunk) bool {
			return c.index == first.index && c.choice == first.choice && c.choices == first.choices
		})
	}
	return true
}

// settleChoices makes answers of the call's choice records, unless they are deltas.
func (p *walk) settleChoices(c *call) {
	var choices []*chunk
	for _, entry := range c.entries {
		if entry.chunk != nil && p.mayBeChunk(entry.event) {
			choices = append(choices, entry.chunk)
		}
	}
	if choices == nil || choicesAreDeltas(choices) {
		return
	}
	for _, entry := range c.entries {
		if entry.chunk != nil && p.mayBeChunk(entry.event) {
			entry.chunk, c.answers = nil, append(c.answers, entry.moment())
		}
	}
}
