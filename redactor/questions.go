package redactor

import (
	"slices"
	"strings"
)

// This file finds the words of a message that the next one answers.

const longestLead = 160

var (
	questionWords = strings.Fields("What When Where Which Who How")
	// pointers send a question back to the sentence before it: "I sent you a code. What is it?"
	pointers = strings.Fields("it that they them one")
	// asides start what a request adds to the thing that it asks for.
	asides = []string{" so ", " to ", " for ", " and the ", " and your ", " would ", ", please", "? "}
)

// questionIn returns the end of a message: only its last sentence, if that asks something new.
func questionIn(message string) string {
	end := strings.TrimSpace(message[max(0, len(message)-longestLead):])
	stop := max(strings.LastIndex(end, ". "), strings.LastIndex(end, "! "))
	if stop < 0 || !strings.HasSuffix(end, "?") {
		return end
	}
	last := end[stop+len(". "):]
	opening, _, _ := strings.Cut(last, " ")
	if !slices.Contains(questionWords, strings.TrimSuffix(opening, "'s")) {
		return end
	}
	for word := range strings.SplitSeq(strings.TrimSuffix(last, "?"), " ") {
		if slices.Contains(pointers, word) {
			return end
		}
	}
	return last
}

// bareRequest cuts "Please give your date of birth so that I can find you" after what it asks
// for, since a cue reaches only a few words. It returns "" if the words ask for nothing.
func bareRequest(question string) string {
	start := strings.LastIndex(question, "lease ")
	if start < 0 || !strings.Contains(question[start:], " your ") {
		if start = 0; !strings.Contains(question, "?") {
			return ""
		}
	}
	start += max(0, strings.Index(question[start:], " your "))
	if before := question[:start]; strings.Contains(before, " like to") || strings.Contains(before, " want to") || strings.Contains(question[start:], " or ") {
		return "" // an offer or a choice
	}
	end := len(question)
	for _, aside := range asides {
		if at := strings.Index(question[start:end], aside); at >= 0 {
			end = start + at
		}
	}
	return strings.TrimRight(question[:end], "?.")
}

// assents may open an answer, and stand between the cue and its value.
var assents = []string{"yes", "yeah", "yep", "sure", "ok", "okay", "of course"}

// assentEnd returns where an answer goes on after "Sure, ", or 0.
func assentEnd(answer string) int {
	end := strings.IndexAny(answer, ",.!")
	if end < 0 || !slices.ContainsFunc(assents, func(assent string) bool { return strings.EqualFold(assent, answer[:end]) }) {
		return 0
	}
	return len(answer) - len(strings.TrimLeft(answer[end+1:], " "))
}
