// Package custom finds the entities that users define by pattern or by a list of terms.
package custom

import (
	"fmt"
	"sort"
	"strings"

	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

const (
	// MaxWithContext is how many definitions may have context words: one for each bit of hint.Key.Context.
	MaxWithContext = 64
	// ContextDistance is how many bytes may lie between a match and its context word.
	ContextDistance = 64
	longestPhrase   = 64
)

// Rules is the user's definitions. The zero value has none. It is read-only once built.
type Rules struct {
	patterns []patternRule

	phrases scan.Phrases // a value is 1 + an index into terms
	terms   []term

	contexts     scan.Phrases // a value is 1 + an index into contextBits
	contextBits  []uint64
	contextCount int

	// LongestTerm is the most runs of non-space bytes in a term.
	LongestTerm int
}

// definition is what a match reports, and the bit of the context that it needs, if any.
type definition struct {
	rule    *site.Rule
	context uint64
}

type patternRule struct {
	*pattern
	*definition
}

type term struct {
	*definition
	text string // in lower case
	lead int32  // bytes before its first word
	next int32  // 1 + the index of another term with the same words
}

// Empty reports whether there is nothing to look for.
func (r *Rules) Empty() bool { return len(r.patterns) == 0 && len(r.terms) == 0 }

// OpenFrom returns where a match may start that more text after s could still
// complete, extend or give its context to. Terms are left to LongestTerm.
func (r *Rules) OpenFrom(s string) int {
	from := len(s)
	if r.contextCount > 0 {
		from = max(0, from-ContextDistance-longestPhrase)
	}
	end := from
	for _, p := range r.patterns {
		start := end
		for start > 0 && !p.outside.Has(s[start-1]) {
			start--
		}
		from = min(from, start)
	}
	return from
}

// wideRuns is how many more runs the characters of a script without spaces can make.
func wideRuns(term string) int {
	wide := 0
	for _, r := range term {
		if scan.IsWide(r) {
			wide++
		}
	}
	return (wide + site.WideRun - 1) / site.WideRun
}

// HasContext reports whether any definition has context words.
func (r *Rules) HasContext() bool { return r.contextCount > 0 }

// Add adds one definition. expr may be empty.
func (r *Rules) Add(entity *site.Entity, score float32, expr string, terms, context []string) error {
	bit, err := r.addContext(context)
	if err != nil {
		return err
	}
	if expr != "" {
		compiled, err := compile(expr)
		if err != nil {
			return fmt.Errorf(`"pattern" %q: %w`, expr, err)
		}
		rule := &site.Rule{Entity: entity, Name: "custom-pattern", Score: score, Reach: site.RestOfLine}
		r.patterns = append(r.patterns, patternRule{compiled, &definition{rule, bit}})
	}
	def := &definition{&site.Rule{Entity: entity, Name: "custom-term", Score: score}, bit}
	var text scan.Text
	for i, spelling := range terms {
		fields := strings.Fields(decode.Readable(spelling))
		if text.Reset(strings.Join(fields, " ")); len(text.Words) == 0 {
			return fmt.Errorf(`"terms": term %d has no letter or digit`, i+1)
		}
		value := r.phrases.Add(text.Words)
		r.terms = append(r.terms, term{def, string(text.Lower[:len(text.S)]), text.Words[0].Start, *value})
		*value = int32(len(r.terms))
		r.LongestTerm = max(r.LongestTerm, len(fields)+wideRuns(text.S))
	}
	return nil
}

func (r *Rules) addContext(words []string) (bit uint64, err error) {
	if len(words) == 0 {
		return 0, nil
	}
	if r.contextCount == MaxWithContext {
		return 0, fmt.Errorf(`"context": at most %d entries may have context words`, MaxWithContext)
	}
	bit = 1 << r.contextCount
	r.contextCount++
	var text scan.Text
	for _, word := range words {
		if text.Reset(decode.Readable(word)); len(text.Words) == 0 {
			return 0, fmt.Errorf(`"context": %q has no letter or digit`, word)
		}
		value := r.contexts.Add(text.Words)
		if *value == 0 {
			r.contextBits = append(r.contextBits, 0)
			*value = int32(len(r.contextBits))
		}
		r.contextBits[*value-1] |= bit
	}
	return bit, nil
}

// Finder applies Rules. It serves one goroutine.
type Finder struct {
	Rules           *Rules
	terms, contexts []scan.PhraseMatch
}

// ContextIn returns the bits of the definitions whose context words are among words.
func (f *Finder) ContextIn(words []scan.Word) (bits uint64) {
	for _, match := range f.Rules.contexts.Find(words, nil) {
		bits |= f.Rules.contextBits[match.Value-1]
	}
	return bits
}

// Find adds the matches in a text.
func (f *Finder) Find(in *site.Input) {
	f.contexts = f.Rules.contexts.Find(in.Words, f.contexts[:0])
	for _, p := range f.Rules.patterns {
		p.find(in.S, func(start, end int) { f.add(in, p.definition, start, end) })
	}
	f.terms = f.Rules.phrases.Find(in.Words, f.terms[:0])
	for _, match := range f.terms {
		for next := match.Value; next != 0; next = f.Rules.terms[next-1].next {
			t := &f.Rules.terms[next-1]
			start := int(in.Words[match.First].Start - t.lead)
			if end, ok := t.endAt(in, start); ok {
				f.add(in, t.definition, start, end)
			}
		}
	}
}

// endAt compares the term with the text at start. A space stands for any white space.
func (t *term) endAt(in *site.Input, start int) (end int, ok bool) {
	end = start
	for i := range len(t.text) {
		if end < 0 || end >= len(in.S) || in.Lower[end] != t.text[i] && (t.text[i] != ' ' || !scan.IsSpace(in.S[end])) {
			return 0, false
		}
		for end++; t.text[i] == ' ' && end < len(in.S) && scan.IsSpace(in.S[end]); {
			end++
		}
	}
	return end, !in.IsWord(end-1) || int(in.Words[in.WordAt(end-1)].End) == end
}

func (f *Finder) add(in *site.Input, def *definition, start, end int) {
	if def.context == 0 || (in.Key.Context|in.KeyAt(start).Context)&def.context != 0 || f.hasContext(in, def.context, start, end) {
		// Not in.Add: a custom rule is on even if it adds to a built-in entity that is off.
		in.Matches = append(in.Matches, site.Match{Rule: def.rule, Start: start, End: end, Score: def.rule.Score})
	}
}

func (f *Finder) hasContext(in *site.Input, bit uint64, start, end int) bool {
	from := sort.Search(len(f.contexts), func(i int) bool {
		return int(in.Words[f.contexts[i].First].Start) >= start-ContextDistance-longestPhrase
	})
	for _, match := range f.contexts[from:] {
		wordStart, wordEnd := int(in.Words[match.First].Start), int(in.Words[match.Last].End)
		if wordStart > end+ContextDistance {
			break
		}
		if f.Rules.contextBits[match.Value-1]&bit != 0 && wordEnd >= start-ContextDistance && (wordEnd <= start || wordStart >= end) {
			return true
		}
	}
	return false
}
