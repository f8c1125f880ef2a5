package redactor

import (
	"strings"
	"unsafe"

	"github.com/scrim/scrim/redactor/internal/grow"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// Some short leaves show what they are only after others: the answer to "What is your
// date of birth?", or the last item of ["mysql", "-p..."]. Each is searched a second
// time, as the end of a text that those others start.

// sequel is such a leaf.
type sequel struct {
	leaf int32
	// lead is the message before it, or the first item of its array.
	lead   int32
	isItem bool
}

type sequels struct {
	waiting       []sequel
	lastUtterance int32 // 1 + the index of a leaf, or 0
	joined        []byte
}

func (s *sequels) reset() { s.waiting, s.lastUtterance = s.waiting[:0], 0 }

const (
	longestSequel = 128
	commandWords  = 3 // docker login, helm registry login
)

// noteSequel is called for each leaf of text at p.
func (rec *Record) noteSequel(index int32, p *place) {
	s, text := &rec.sequels, rec.leaves[index].text.S
	switch first := rec.keys.top().firstLeaf; {
	case p.key.Has(hint.Utterance):
		if s.lastUtterance != 0 && len(text) <= longestSequel {
			s.waiting = grow.Append(s.waiting, sequel{leaf: index, lead: s.lastUtterance - 1})
		}
		s.lastUtterance = index + 1
	case p.says == saysNext && index > first && len(text) <= longestSequel:
		before := rec.leaves[index-1].text.S
		isArgument := isFlag(before) && !strings.HasPrefix(text, "-") || isFlag(text) && len(text) > len("-p") && text[1] != '-'
		// ["phone", "4155550132"], but not a list of fields: ["password", "address1"]
		if isArgument || index == first+1 && isLabel(before) && scan.Digits.HasAny(text) && !rec.keyOf(text).Key.Has(hint.Address) {
			s.waiting = grow.Append(s.waiting, sequel{leaf: index, lead: first, isItem: true})
		}
	}
}

func isFlag(s string) bool { return len(s) > 1 && s[0] == '-' && !scan.IsDigit(s[1]) }

func isLabel(s string) bool { return len(s) <= longestKey/2 && labelBytes.HasAll(s) }

var labelBytes = scan.SetOf("abcdefghijklmnopqrstuvwxyz_")

// findSequels adds the hits that the waiting sequels have only after their leads.
func (rec *Record) findSequels() {
	for _, s := range rec.sequels.waiting {
		if l := &rec.leaves[s.leaf]; l.flags&sealed == 0 && rec.values[l.value].fault == noFault {
			rec.findSequel(s, l)
		}
	}
	rec.sequels.reset()
}

func (rec *Record) findSequel(s sequel, l *leaf) {
	defer rec.contain(int(l.value))
	if s.isItem {
		rec.findAfter(rec.appendItems(rec.sequels.joined[:0], s), hint.Key{Hint: hint.Identifier}, s.leaf, 0)
		return
	}
	question := questionIn(rec.leaves[s.lead].text.S)
	rec.findAfter(append(append(rec.sequels.joined[:0], question...), '\n'), hint.Key{}, s.leaf, 0)
	if !scan.Digits.HasAny(l.text.S) {
		return
	}
	if request := bareRequest(question); request != "" {
		rec.findAfter(append(append(rec.sequels.joined[:0], request...), "?\n"...), hint.Key{}, s.leaf, assentEnd(l.text.S))
	}
}

// findAfter searches a leaf, from an offset on, as the end of joined.
func (rec *Record) findAfter(joined []byte, key hint.Key, index int32, from int) {
	l := &rec.leaves[index]
	start := len(joined)
	joined = append(joined, l.text.S[from:]...)
	rec.sequels.joined = joined
	for _, match := range rec.matchesIn(&key, unsafe.String(unsafe.SliceData(joined), len(joined))) {
		// One that starts in the lead joins words that were never one value.
		if match.Start >= start && match.Rule.Entity != nil && match.Rule != mediaRule {
			match.Start, match.End = from+match.Start-start, from+match.End-start
			if !rec.hasHitOver(l, match.Start, match.End) {
				rec.addHit(index, match)
			}
		}
	}
	clear(joined)
}

func (rec *Record) appendItems(joined []byte, s sequel) []byte {
	for i := s.lead; i < s.leaf; i++ {
		if i == s.lead+commandWords {
			i = s.leaf - 1
		}
		if text := rec.leaves[i].text.S; len(text) <= longestKey {
			joined = append(append(joined, text...), ' ')
		}
	}
	return joined
}

// hasHitOver reports whether a leaf has a hit that covers a range.
func (rec *Record) hasHitOver(l *leaf, start, end int) bool {
	for i := l.lastHit; i != 0; i = rec.hits[i-1].previous {
		if h := &rec.hits[i-1]; h.Start <= start && end <= h.End {
			return true
		}
	}
	return false
}
