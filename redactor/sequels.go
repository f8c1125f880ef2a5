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

const (
	longestSequel = 128
	longestLead   = 160
	commandWords  = 3 // docker login, helm registry login
)

var digits = scan.SetOf("0123456789")

// noteSequel is called for each leaf of text at p.
func (rec *Record) noteSequel(index int32, p *place) {
	k, text := &rec.keys, rec.leaves[index].text.S
	switch first := k.top().firstLeaf; {
	case p.key.Has(hint.Utterance):
		if k.lastUtterance != 0 && len(text) <= longestSequel {
			k.sequels = grow.Append(k.sequels, sequel{leaf: index, lead: k.lastUtterance - 1})
		}
		k.lastUtterance = index + 1
	case p.says == saysNext && index > first && len(text) <= longestSequel:
		before := rec.leaves[index-1].text.S
		isArgument := isFlag(before) && !strings.HasPrefix(text, "-") || isFlag(text) && len(text) > len("-p") && text[1] != '-'
		if isArgument || index == first+1 && isLabel(before) && digits.HasAny(text) { // ["phone", "4155550132"]
			k.sequels = grow.Append(k.sequels, sequel{leaf: index, lead: first, isItem: true})
		}
	}
}

func isFlag(s string) bool { return len(s) > 1 && s[0] == '-' && !scan.IsDigit(s[1]) }

func isLabel(s string) bool { return len(s) <= longestKey/2 && labelBytes.HasAll(s) }

var labelBytes = scan.SetOf("abcdefghijklmnopqrstuvwxyz_")

// findSequels adds the hits that the waiting sequels have only after their leads.
func (rec *Record) findSequels() {
	for _, s := range rec.keys.sequels {
		if l := &rec.leaves[s.leaf]; l.flags&sealed == 0 && rec.values[l.value].fault == noFault {
			rec.findSequel(s, l)
		}
	}
	rec.keys.sequels = rec.keys.sequels[:0]
}

func (rec *Record) findSequel(s sequel, l *leaf) {
	defer rec.contain(int(l.value))
	joined, key := rec.appendLead(rec.keys.joined[:0], s), hint.Key{}
	if s.isItem {
		key.Hint = hint.Identifier
	}
	start := len(joined)
	rec.keys.joined = append(joined, l.text.S...)
	for _, match := range rec.matchesIn(&key, unsafe.String(unsafe.SliceData(rec.keys.joined), len(rec.keys.joined))) {
		// One that starts in the lead joins words that were never one value.
		if match.Start >= start && match.Rule.Entity != nil && match.Rule != mediaRule {
			match.Start, match.End = match.Start-start, match.End-start
			if !rec.hasHitOver(l, match.Start, match.End) {
				rec.addHit(s.leaf, match)
			}
		}
	}
	clear(rec.keys.joined)
}

func (rec *Record) appendLead(joined []byte, s sequel) []byte {
	if !s.isItem {
		text := rec.leaves[s.lead].text.S
		return append(append(joined, strings.TrimSpace(text[max(0, len(text)-longestLead):])...), '\n')
	}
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
