package email

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	// "at" is too common a word to be the cue.
	dot         = hint.NewTextCue("dot")
	spelledRule = site.NewRule(entity, "email-spelled-out", 0.85, 7)
)

// AtMention finds "ann [at] example [dot] com" from a dot in brackets.
func AtMention(in *site.Input, mention *hint.Mention) {
	const mostParts = 8 // on either side
	word := in.WordAt(mention.Start)
	if !mention.Cues.Has(dot) || word == 0 || joint(in, word-1) != word+1 {
		return
	}
	first, last := word-1, word+1
	for n := 0; n < mostParts && first > 0; n++ {
		if first > 1 && joint(in, first-2) == first {
			first -= 2
		} else if joint(in, first-1) == first {
			first--
		}
	}
	for n := 0; n < mostParts && joint(in, last) > 0; n++ {
		last = joint(in, last)
	}
	ats := 0
	for i := first + 1; i <= last; i++ {
		if in.Gap(i) == "@" || i < last && joint(in, i-1) == i+1 && strings.EqualFold(in.Word(i), "at") {
			ats++
		}
	}
	if ats == 1 && topLevelLength(in.Word(last)) > 0 {
		in.Add(spelledRule, int(in.Words[first].Start), int(in.Words[last].End))
	}
}

// joint returns the word that a mark, or "at" or "dot" in brackets, joins to word, or 0.
func joint(in *site.Input, word int) int {
	if word+1 == len(in.Words) {
		return 0
	}
	gap := in.Gap(word + 1)
	if len(gap) == 1 && strings.Contains("._-+@", gap) {
		return word + 1
	}
	if name := in.Word(word + 1); word+2 == len(in.Words) || !strings.EqualFold(name, "at") && !strings.EqualFold(name, "dot") {
		return 0
	}
	switch strings.Trim(gap, " ") + strings.Trim(in.Gap(word+2), " ") {
	case "[]", "()", "{}", "<>":
		return word + 2
	}
	return 0
}
