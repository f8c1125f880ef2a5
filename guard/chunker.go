package guard

import (
	"strings"

	"github.com/scrim/scrim/redactor"
)

// chunker releases a growing text as far as the redactor, every rule and the
// link filter are done with it.
type chunker struct {
	turn     *Turn
	channel  Channel
	rules    []*rule
	redactor *redactor.Holdback
	matchers []*redactor.Holdback // by rule; nil for a rule of entities only
	links    *linkFilter

	// atSeam says that the start has yet to be mended. If that changes it, mended stands for the first cut bytes.
	atSeam bool
	cut    int
	mended strings.Builder

	waiting  []segment       // redacted, but a rule may still claim them
	hits     []hit           // each waits for the context that may excuse it
	released strings.Builder // for the checkers, if there are any
}

type segment struct {
	text string
	end  int // in the raw text
}

func join(segments []segment) string {
	if len(segments) == 1 {
		return segments[0].text
	}
	var text strings.Builder
	for _, s := range segments {
		text.WriteString(s.text)
	}
	return text.String()
}

func newChunker(t *Turn, channel Channel) *chunker {
	g := t.guard
	c := &chunker{turn: t, channel: channel, rules: g.rulesFor(channel), links: g.linkFilterFor(channel), atSeam: t.said[channel.speaker()] != ""}
	c.redactor = g.redactor.NewHoldback(t.vault.reading)
	c.matchers = make([]*redactor.Holdback, len(c.rules))
	for i, r := range c.rules {
		if r.matcher != nil {
			c.matchers[i] = r.matcher.NewHoldback(nil)
		}
	}
	return c
}

// advance takes the whole raw text so far and returns what is newly released.
func (c *chunker) advance(raw string, last bool) (string, error) {
	raw, err := c.afterSeam(raw, last)
	if err != nil {
		return "", err
	}
	safe := c.redactor.Advance(raw, last)
	if len(c.rules) == 0 && !last && safe.String() == "" && safe.Withheld() == "" {
		return "", nil // most pieces end here
	}
	if err := c.turn.screenable(safe); err != nil {
		return "", err
	}
	c.turn.noteChange(safe.Changed())
	if text := safe.String(); text != "" {
		c.waiting = append(c.waiting, segment{text, c.redactor.Settled()})
	}
	cleared, err := c.applyRules(raw, safe.Findings(), last)
	if err != nil {
		return "", err
	}

	ready := 0
	for ready < len(c.waiting) && c.waiting[ready].end <= cleared {
		ready++
	}
	text := join(c.waiting[:ready])
	c.waiting = c.waiting[ready:]
	if c.links != nil {
		text = c.links.write(text, last)
		c.turn.noteChange(c.links.changed())
	}
	if len(c.turn.guard.checks) > 0 {
		c.released.WriteString(text)
	}
	return text, nil
}

// afterSeam returns the raw text with its start mended, or nothing while too little is there to tell.
func (c *chunker) afterSeam(raw string, last bool) (string, error) {
	if c.atSeam {
		head := raw
		if !last && len(raw) < mostMended {
			if head = raw[:strings.LastIndexAny(raw, " \n。")+1]; len(head) < seamLead {
				return "", nil
			}
		}
		mended, err := c.turn.mend(c.channel, head)
		if c.atSeam = false; mended == head || err != nil {
			return raw, err
		}
		c.cut = len(head)
		c.mended.WriteString(mended)
	}
	if c.cut == 0 {
		return raw, nil
	}
	c.mended.WriteString(raw[c.cut:])
	c.cut = len(raw)
	return c.mended.String(), nil
}

// applyRules returns how much of the raw text no rule can claim any more.
func (c *chunker) applyRules(raw string, findings []redactor.Finding, last bool) (cleared int, err error) {
	cleared = len(raw)
	for i, r := range c.rules {
		c.hits = r.hits(c.hits, findings)
		if matcher := c.matchers[i]; matcher != nil {
			matched := matcher.Advance(raw, last)
			if err := c.turn.screenable(matched); err != nil {
				return 0, err
			}
			c.hits = r.hits(c.hits, matched.Findings())
			cleared = min(cleared, matcher.Settled())
		}
	}
	undecided := c.hits[:0]
	for _, h := range c.hits {
		if !last && !h.decidable(raw) {
			undecided = append(undecided, h)
			cleared = min(cleared, h.start)
		} else if !h.excused(raw) {
			return 0, c.turn.block(CauseOutputRule, h.rule.name, h.rule.reply)
		}
	}
	c.hits = undecided
	return cleared, nil
}
