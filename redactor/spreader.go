package redactor

import (
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file searches a text for many values at once.

// needle is a confirmed value to look for in the rest of its record.
type needle struct {
	text   string
	rule   *site.Rule
	score  float32
	anchor int32 // the offset of its rarest byte or, for phrases, of its first word
	next   int32 // 1 + the index of another needle with those bytes or those words
}

type spreader struct {
	needles  []needle
	seen     map[string]bool
	shortest int

	// A few needles are found by their rarest byte and the one or two after it, which skips most of a text.
	anchors  scan.Set
	byAnchor [1 << 11]int16
	width    int32 // how many bytes a slot stands for
	offsets  []int32

	// Many are found word by word, at a cost that does not grow with their number.
	byWords bool
	phrases scan.Phrases
	text    scan.Text
	found   []scan.PhraseMatch
}

const (
	fewNeedles = 512
	// Needles that differ only in case or punctuation share a chain, which must stay short.
	longestChain  = 16
	longestNeedle = 4096
)

func (s *spreader) add(text string, rule *site.Rule, score float32) (isNew bool) {
	if s.seen[text] || len(text) < 2 || len(text) > longestNeedle {
		return false
	}
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	if s.seen[text] = true; len(s.needles) == 0 || len(text) < s.shortest {
		s.shortest = len(text)
	}
	s.needles = append(s.needles, needle{text: text, rule: rule, score: score})
	return true
}

func (s *spreader) reset() {
	if cap(s.needles) > maxPooledItems {
		*s = spreader{}
	}
	s.forgetAnchors()
	s.needles, s.text.S = emptied(s.needles), ""
	clear(s.seen)
}

// anchorSlot returns the chain of the needles that may have their anchor at pos.
func (s *spreader) anchorSlot(text string, pos int32) *int16 {
	return &s.byAnchor[(uint(text[pos])*67+uint(text[pos+1])*331+uint(text[pos+s.width-1])*13)%uint(len(s.byAnchor))]
}

// forgetAnchors clears the few slots in use, not the whole table.
func (s *spreader) forgetAnchors() {
	for i := 0; i < len(s.needles) && !s.byWords && s.width > 0; i++ {
		*s.anchorSlot(s.needles[i].text, s.needles[i].anchor) = 0
	}
	s.width = 0
}

func (s *spreader) index() {
	if len(s.needles) > fewNeedles {
		s.indexByWords()
	} else {
		s.indexByAnchors()
	}
}

func (s *spreader) indexByAnchors() {
	s.byWords, s.anchors, s.width = false, scan.Set{}, int32(min(s.shortest, 3))
	for i := range s.needles {
		n := &s.needles[i]
		n.anchor = rarestByte(n.text[:len(n.text)+1-int(s.width)])
		s.anchors.Add(n.text[n.anchor])
		chain := s.anchorSlot(n.text, n.anchor)
		n.next, *chain = int32(*chain), int16(i+1)
	}
}

func (s *spreader) indexByWords() {
	s.byWords = true
	s.phrases.Reset(len(s.needles))
	for i := range s.needles {
		n := &s.needles[i]
		if s.text.Reset(n.text); len(s.text.Words) > 0 {
			chain := s.phrases.Add(s.text.Words)
			n.anchor, n.next, *chain = s.text.Words[0].Start, *chain, int32(i+1)
		}
	}
}

// rarity ranks bytes by how seldom ordinary text has them.
var rarity = func() (table [256]uint8) {
	const commonFirst = " etaoinsrhldcumfpgwy.,-b0v1k2TIAS"
	for c := range utf8.RuneSelf {
		table[c] = uint8(min(uint(strings.IndexByte(commonFirst, byte(c))), uint(len(commonFirst)))) + 1
	}
	table['@']++
	return table
}()

func rarestByte(text string) (at int32) {
	for i := range min(len(text), 32) {
		if rarity[text[i]] > rarity[text[at]] {
			at = int32(i)
		}
	}
	return at
}

// find appends the places where a needle stands in text as whole tokens.
func (s *spreader) find(text string, matches []site.Match) []site.Match {
	const oneOrTwo = 2
	if len(s.needles) <= oneOrTwo && !strings.Contains(text, s.needles[0].text) && (len(s.needles) == 1 || !strings.Contains(text, s.needles[1].text)) {
		return matches
	}
	if !s.byWords {
		// Text that is full of anchors is cheaper to search word by word.
		budget := len(text)/2 + 2*fewNeedles
		for from, end := 0, len(text)+1-int(s.width); from < end && budget > 0; from += windowBytes {
			s.offsets = s.anchors.AppendAll(s.offsets[:0], text[from:min(end, from+windowBytes)])
			for _, offset := range s.offsets {
				pos := int32(from) + offset
				for next := int32(*s.anchorSlot(text, pos)); next != 0 && budget > 0; next = s.needles[next-1].next {
					matches = s.needles[next-1].appendIfAt(text, int(pos), matches)
					budget--
				}
			}
		}
		if budget > 0 {
			return matches
		}
		s.forgetAnchors()
		s.indexByWords()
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
	if a, b := text[pos-1], text[pos]; a|b < utf8.RuneSelf && a != '.' && b != '.' {
		return !scan.IsAlnum(a) || !scan.IsAlnum(b)
	}
	before, _ := utf8.DecodeLastRuneInString(text[:pos])
	after, _ := utf8.DecodeRuneInString(text[pos:])
	isPoint := func(at int) bool {
		return text[at] == '.' && at > 0 && at+1 < len(text) && scan.IsDigit(text[at-1]) && scan.IsDigit(text[at+1])
	}
	return (!scan.IsWordRune(before) || !scan.IsWordRune(after)) && !isPoint(pos-1) && !isPoint(pos)
}
