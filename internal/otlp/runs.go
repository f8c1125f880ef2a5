package otlp

import (
	"slices"
	"strconv"
	"strings"
)

// extent is what is known of how much of a model call some chunks are.
type extent struct {
	started bool // no chunk comes before them
	ended   bool // no chunk comes after them
	gapless bool // none between them is elsewhere
}

// joinRuns gives each chunk of one model call its stream. There is one run for
// each event name and choice.
func (p *walk) joinRuns(chunks []*chunk, known extent) {
	if len(chunks) == 0 {
		return
	}
	settleIndexes(chunks)
	type runKey struct{ event, choice string }
	runs := map[runKey][]*chunk{}
	var order []runKey
	for _, c := range chunks {
		key := runKey{c.event, c.choice}
		if runs[key] == nil {
			order = append(order, key)
		}
		runs[key] = append(runs[key], c)
	}
	for _, key := range order {
		p.joinRun(runs[key], known)
	}
}

// settleIndexes decides what a bare "index" means: a choice's repeats, and a
// chunk's number does not. Two chunks are too few to tell.
func settleIndexes(chunks []*chunk) {
	seen, repeats := map[int]bool{}, false
	for _, c := range chunks {
		if c.index != unknown {
			repeats = repeats || seen[c.index]
			seen[c.index] = true
		}
	}
	for _, c := range chunks {
		switch {
		case c.index == unknown:
		case repeats && c.choice == "":
			c.choice = strconv.Itoa(c.index)
		case !repeats && len(seen) > 2 && c.sequence == unknown:
			c.sequence = c.index
		}
	}
}

func (p *walk) joinRun(run []*chunk, known extent) {
	shape := shapeOf(run)
	started := known.started || run[0].first || run[0].sequence == 0
	for len(run) > 0 {
		n := len(run)
		if !known.gapless {
			n = unbroken(run)
		}
		s := shape
		s.name = p.newStreamName()
		s.openStart = !started
		s.openEnd = n < len(run) || !known.ended && !finished(run)
		for _, c := range run[:n] {
			c.stream = &s
		}
		run, started = run[n:], false
	}
}

// unbroken returns how many chunks lie before the first gap in their numbers.
// The missing ones may have gone to another batch or another replica.
func unbroken(run []*chunk) int {
	for i := 1; i < len(run); i++ {
		if before := run[i-1].sequence; before != unknown && run[i].sequence > before+1 {
			return i
		}
	}
	return len(run)
}

// finished reports whether every choice of the run has come to its end.
func finished(run []*chunk) bool {
	finishes, choices := 0, 0
	for _, c := range run {
		if c.last {
			return true
		}
		finishes, choices = finishes+c.finishes, max(choices, c.choices)
	}
	return finishes > choices
}

// shapeOf works out where the chunks of a run keep their pieces.
func shapeOf(run []*chunk) stream {
	body := run[0].body
	pieceKey := slices.ContainsFunc(run, func(c *chunk) bool { return c.pieceKey })
	bodyVaries := slices.ContainsFunc(run, func(c *chunk) bool { return c.body != body })
	// "1111" twice is part of a card; "chunk received" twice is no part of an answer.
	repeatsWords := len(run) > 1 && len(body) > 3 && !strings.ContainsAny(body, "0123456789")
	return stream{
		anyKey:      !pieceKey && !bodyVaries,
		bodyIsLabel: !bodyVaries && (body == run[0].event || repeatsWords),
	}
}
