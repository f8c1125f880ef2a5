package guard

import (
	"regexp"
	"strings"
)

// A model may give its answer as several whole texts, which a client shows one
// after the other. This file screens each text's start as the rest of the one before.

const (
	// seamBytes is how much of the earlier text is kept, and mostMended how much of the next is read with it.
	seamBytes  = 256
	mostMended = 4096
	// seamLead is how much of a stream has to be there before its start is judged.
	seamLead = 64
)

// speaker returns the channel whose texts the user reads in a row with this one's, or "".
func (c Channel) speaker() Channel {
	switch c {
	case Text, Commentary:
		return Text
	case Transcript, UserTranscript:
		return c
	default:
		return ""
	}
}

// noteSaid keeps the end of a raw text that has been released.
func (t *Turn) noteSaid(channel Channel, raw string) {
	if channel.speaker() == "" || raw == "" {
		return
	}
	if t.said == nil {
		t.said = map[Channel]string{}
	}
	said := t.said[channel.speaker()] + raw[max(0, len(raw)-seamBytes):]
	t.said[channel.speaker()] = said[max(0, len(said)-seamBytes):]
}

var newSentence = regexp.MustCompile(`^\p{Lu}\p{Ll}*([\s,'’!?]|[.:](\s|$))`)

// mend returns text without the rest of any value that began, or was announced, in
// the text before it. It blocks the turn if the two break a rule together.
func (t *Turn) mend(channel Channel, text string) (string, error) {
	said := t.said[channel.speaker()]
	if said == "" || !strings.HasSuffix(said, " ") && newSentence.MatchString(text) {
		return text, nil
	}
	joined := said + text[:min(len(text), mostMended)]
	results, err := t.screen(t.vault.reading, joined)
	if err != nil {
		return "", err
	}
	lead := len(joined) - len(strings.TrimLeft(joined[len(said):], " :"))
	atSeam := func(start, end int) bool { return start <= lead && end > len(said) }
	broken, err := t.firstBroken(t.guard.rulesFor(channel), joined, results[0], atSeam)
	switch {
	case err != nil:
		return "", err
	case broken != nil:
		return "", t.block(CauseOutputRule, broken.name, broken.reply)
	}
	for _, finding := range results[0].Findings() {
		value := joined[finding.Start:finding.End]
		if atSeam(finding.Start, finding.End) && t.guard.redactor.Apply(finding.Entity, value) != value { // not under "keep"
			t.vault.known.Add(finding.Entity, strings.Clone(value)) // the text may repeat it
			return text[:max(0, finding.Start-len(said))] + t.vault.lookUp(finding.Entity, value) + text[finding.End-len(said):], nil
		}
	}
	return text, nil
}
