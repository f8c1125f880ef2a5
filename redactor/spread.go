package redactor

import (
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// needle is a confirmed value to look for in the rest of its record.
type needle struct {
	text   string
	rule   *site.Rule
	score  float32
	anchor int32 // the offset of its rarest byte or, for phrases, of its first word
	next   int32 // 1 + the index of another needle with that byte or those words
}

// knownValue is a value that was confirmed outside the record.
type knownValue struct {
	rule  *site.Rule
	value string
}

type spreader struct {
	needles  []needle
	seen     map[string]bool
	shortest int

	// A few needles are found by their rarest bytes, which skips most of a text.
	anchors  scan.Set
	byAnchor [256]int32

	// Many are found word by word, at a cost that does not grow with their number.
	byWords bool
	phrases scan.Phrases
	text    scan.Text
	found   []scan.PhraseMatch
}

const (
	fewNeedles = 32
	// Needles that differ only in case or punctuation share a chain, which must stay short.
	longestChain  = 16
	longestNeedle = 4096
)

// spread finds each confirmed value wherever else it stands in the record.
func (rec *Record) spread() {
	s := &rec.spreader
	for i := range rec.hits {
		if h := &rec.hits[i]; h.Rule.Entity != nil && h.Rule != mediaRule {
			rec.addNeedles(h, rec.leaves[h.leaf].text.S[h.Start:h.End])
		}
	}
	for _, known := range rec.known {
		rec.addNeedles(&hit{Match: site.Match{Rule: known.rule, Score: known.rule.Score}}, known.value)
	}
	if len(s.needles) == 0 {
		return
	}
	s.index(len(s.needles) > fewNeedles)
	for i := range rec.leaves {
		l := &rec.leaves[i]
		if len(l.text.S) >= s.shortest && l.flags&sealed == 0 && !l.key.Has(identifying) && rec.values[l.value].fault == noFault {
			if rec.matches = s.find(l.text.S, rec.matches[:0]); len(rec.matches) > 0 {
				rec.addSpread(int32(i))
			}
		}
	}
	for i := range rec.values {
		if v := &rec.values[i]; v.clean && len(v.text) >= s.shortest && v.hints&identifying == 0 {
			if rec.matches = s.find(v.text, rec.matches[:0]); len(rec.matches) > 0 && rec.reopen(i) {
				rec.addSpread(v.firstLeaf)
			}
		}
	}
	s.needles, s.text.S = emptied(s.needles), ""
	if clear(s.seen); cap(s.needles) > maxPooledItems {
		*s = spreader{}
	}
}

// identifying is the hints of the values that nothing is spread into.
const identifying = hint.Identifier | hint.Infrastructure

// addSpread gives a leaf the matches that were just found in it.
func (rec *Record) addSpread(index int32) {
	l := &rec.leaves[index]
	rec.shields = rec.shields[:0]
	for i := l.lastHit; i != 0; i = rec.hits[i-1].previous {
		if h := &rec.hits[i-1]; h.Rule == shieldRule {
			rec.shields = append(rec.shields, h.Match)
		}
	}
	rec.cutShields(l.text.S)
	for _, match := range rec.matches {
		rec.addHit(index, hit{Match: match, spread: true})
	}
}

func (s *spreader) add(text string, rule *site.Rule, score float32) (isNew bool) {
	if s.seen[text] || len(text) > longestNeedle {
		return false
	}
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	s.seen[text] = true
	s.needles = append(s.needles, needle{text: text, rule: rule, score: score})
	return true
}

func (s *spreader) index(byWords bool) {
	s.byWords, s.shortest = byWords, longestNeedle
	s.anchors, s.byAnchor = scan.Set{}, [256]int32{}
	s.phrases.Reset()
	for i := range s.needles {
		n := &s.needles[i]
		s.shortest = min(s.shortest, len(n.text))
		var chain *int32
		if !byWords {
			n.anchor = rarestByte(n.text)
			s.anchors.Add(n.text[n.anchor])
			chain = &s.byAnchor[n.text[n.anchor]]
		} else if s.text.Reset(n.text); len(s.text.Words) > 0 {
			n.anchor, chain = s.text.Words[0].Start, s.phrases.Add(s.text.Words)
		} else {
			continue
		}
		n.next, *chain = *chain, int32(i+1)
	}
}

func rarestByte(text string) (at int32) {
	const byFrequency = " etaoinsrhldcumfpgwy.,-b0v1k2"
	best := -2
	for i := range min(len(text), 32) {
		rank := strings.IndexByte(byFrequency, text[i])
		if text[i] == '@' {
			return int32(i)
		} else if text[i] >= utf8.RuneSelf {
			rank = -1
		} else if rank < 0 {
			rank = len(byFrequency)
		}
		if rank > best {
			at, best = int32(i), rank
		}
	}
	return at
}

// find appends the places where a needle stands in text as whole tokens.
func (s *spreader) find(text string, matches []site.Match) []site.Match {
	if !s.byWords {
		// Text that is full of anchors is cheaper to search word by word.
		budget := len(text)/2 + 4*fewNeedles
		for pos := s.anchors.Next(text, 0); pos < len(text) && budget > 0; pos = s.anchors.Next(text, pos+1) {
			for next := s.byAnchor[text[pos]]; next != 0; next = s.needles[next-1].next {
				matches = s.needles[next-1].appendIfAt(text, pos, matches)
				budget--
			}
		}
		if budget > 0 {
			return matches
		}
		s.index(true)
		matches = matches[:0]
	}
	for from := 0; from < len(text); from += windowBytes {
		s.text.Reset(text[from:min(len(text), from+windowBytes+longestNeedle)])
		s.found = s.phrases.Find(s.text.Words, s.found[:0])
		for _, found := range s.found {
			pos := int(s.text.Words[found.First].Start)
			for next, tries := found.Value, 0; next != 0 && tries < longestChain && pos < windowBytes; next, tries = s.needles[next-1].next, tries+1 {
				matches = s.needles[next-1].appendIfAt(text, from+pos, matches)
			}
		}
	}
	return matches
}

func (n *needle) appendIfAt(text string, anchor int, matches []site.Match) []site.Match {
	start := anchor - int(n.anchor)
	end := start + len(n.text)
	if start < 0 || end > len(text) || text[start] != n.text[0] || text[end-1] != n.text[len(n.text)-1] || text[start:end] != n.text ||
		!isBoundary(text, start) || !isBoundary(text, end) {
		return matches
	}
	return append(matches, site.Match{Rule: n.rule, Start: start, End: end, Score: n.score})
}

// isBoundary reports whether a token ends at pos. None ends inside 10.0.0.12 or 3.5.
func isBoundary(text string, pos int) bool {
	if pos == 0 || pos == len(text) {
		return true
	}
	before, _ := utf8.DecodeLastRuneInString(text[:pos])
	after, _ := utf8.DecodeRuneInString(text[pos:])
	isPoint := func(at int) bool {
		return text[at] == '.' && at > 0 && at+1 < len(text) && scan.IsDigit(text[at-1]) && scan.IsDigit(text[at+1])
	}
	return (!scan.IsWordRune(before) || !scan.IsWordRune(after)) && !isPoint(pos-1) && !isPoint(pos)
}
