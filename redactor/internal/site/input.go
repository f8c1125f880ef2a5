// Package site is what detectors work with: a decoded and scanned text, the
// places in it that are worth a look, and the matches that they report.
package site

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// Input is one text under screening. It holds no escapes, full-width forms, odd
// spaces or odd dashes, and is at most a few hundred kilobytes unless one match is longer.
type Input struct {
	scan.Text
	// Key is what the key of the whole text says.
	Key hint.Key
	// Pairs lists, by start, the values in the text whose key says something.
	// The first is the whole text if Key says something.
	Pairs []Pair
	// Mentions lists the cues in the text.
	Mentions hint.Mentions
	// AnyCues is every cue that a mention or a key has, to skip work early. It is
	// complete once the pairs and the mentions have been visited.
	AnyCues hint.Cues
	// Off is the entities that the user switched off.
	Off EntitySet
	// Matches is what detectors have found so far, in any order. They may overlap.
	Matches []Match
	// Scratch is room for a value that would otherwise escape to the heap.
	Scratch [32]byte

	// Detectors go through a text in order, so each search starts where the last one ended.
	lastPair, lastMention int
}

// Pair is a value with a key: the whole text, key=value, "Key: value" or 'key': 'value'.
type Pair struct {
	Key hint.Key
	// KeyStart is where the key starts, or 0 for the whole text.
	KeyStart int
	// Start and End are the value, without its quotes.
	Start, End int
	// Closed says that End is certain: the value is quoted or is the whole text.
	// Otherwise End is the first space, or the comma, semicolon, bar or ampersand
	// before the next key, and the value may go on or stop sooner.
	Closed bool
	// Mark is the : or = after the key, > for an XML element, a comma for a table's cell, or 0 for the whole text.
	Mark byte
}

// Number is a run of words of digits that are joined by at most two of the
// characters space - . / ( and ), or by " - " or " / ". It may be one value, a
// part of one (a date, the groups after "DE89") or several in a row.
type Number struct {
	First, Last int // indexes into Words
	Start, End  int
	Digits      int
	// Isolated says that it is one group, and that neither word beside it starts with a digit.
	Isolated bool
	// Wrapped says that a line break stands in one of the gaps.
	Wrapped bool
}

// Wants reports whether the user has entity switched on.
func (in *Input) Wants(entity *Entity) bool { return !in.Off.Has(entity) }

// Add reports that rule claims S[start:end].
func (in *Input) Add(rule *Rule, start, end int) { in.AddScored(rule, start, end, rule.Score) }

// AddScored is Add with a score of the match's own.
func (in *Input) AddScored(rule *Rule, start, end int, score float32) {
	if start < end && in.Wants(rule.Entity) {
		in.Matches = append(in.Matches, Match{rule, start, end, score})
	}
}

// WasTaken reports whether word starts a placeholder of entity: a cue before it has had its value.
func (in *Input) WasTaken(entity *Entity, word int) bool {
	start := int(in.Words[word].Start)
	return in.Byte(start-1) == '<' && strings.HasPrefix(in.S[start:], entity.Name)
}

// IsNextKey reports whether word is a key in the style of the one before the value at start: {Name:Ann Age:31}.
func (in *Input) IsNextKey(word, start int) bool {
	end := int(in.Words[word].End)
	mark := in.Lower[end]
	return (mark == ':' || mark == '=') && in.Byte(start-1) == mark && in.Lower[end+1] > ' ' && in.Gap(word) == " "
}

// shortValue is the length up to which a key speaks of all in its value. The
// key call_transcript does not make a phone number of every number in it.
const shortValue = 128

// KeyAt returns what the nearest key says of the value at pos.
func (in *Input) KeyAt(pos int) hint.Key {
	if i := in.pairFrom(pos + 1); i > 0 {
		if pair := &in.Pairs[i-1]; pos < pair.End && (pair.Mark != 0 || len(in.S) <= shortValue) {
			return pair.Key
		}
	}
	if len(in.S) <= shortValue {
		return in.Key
	}
	return hint.Key{Hint: in.Key.Hint & (hint.Identifier | hint.Infrastructure)}
}

// PairsFrom returns the pairs whose values start at or after pos.
func (in *Input) PairsFrom(pos int) []Pair { return in.Pairs[in.pairFrom(pos):] }

func (in *Input) pairFrom(pos int) int {
	list, i := in.Pairs, min(in.lastPair, len(in.Pairs))
	for i > 0 && list[i-1].Start >= pos {
		i--
	}
	for i < len(list) && list[i].Start < pos {
		i++
	}
	in.lastPair = i
	return i
}

// CueBefore returns the end of the nearest mention of cue that ends at most
// distance bytes before pos.
func (in *Input) CueBefore(cue hint.Cue, pos, distance int) (end int, ok bool) {
	const longestPhrase = 64
	list := in.Mentions.List
	for i := in.mentionFrom(pos) - 1; i >= 0 && list[i].Start >= pos-distance-longestPhrase; i-- {
		if m := &list[i]; m.Cues.Has(cue) && m.End <= pos && m.End >= pos-distance {
			return m.End, true
		}
	}
	return 0, false
}

// CueAfter returns the start of the nearest mention of cue that starts at most
// distance bytes after pos.
func (in *Input) CueAfter(cue hint.Cue, pos, distance int) (start int, ok bool) {
	list := in.Mentions.List
	for i := in.mentionFrom(pos); i < len(list) && list[i].Start <= pos+distance; i++ {
		if list[i].Cues.Has(cue) {
			return list[i].Start, true
		}
	}
	return 0, false
}

// MentionsFrom returns the mentions that start at or after pos.
func (in *Input) MentionsFrom(pos int) []hint.Mention { return in.Mentions.List[in.mentionFrom(pos):] }

func (in *Input) mentionFrom(pos int) int {
	list, i := in.Mentions.List, min(in.lastMention, len(in.Mentions.List))
	for i > 0 && list[i-1].Start >= pos {
		i--
	}
	for i < len(list) && list[i].Start < pos {
		i++
	}
	in.lastMention = i
	return i
}
