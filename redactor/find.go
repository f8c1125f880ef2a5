package redactor

import (
	"slices"
	"sort"
	"strings"

	"github.com/scrim/scrim/redactor/internal/detect"
	"github.com/scrim/scrim/redactor/internal/grow"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// hit is a match in a leaf.
type hit struct {
	site.Match
	previous int32 // 1 + the index of the leaf's hit before this one, or 0
	leaf     int32
	// literal, if not 0, is 1 + the index in writer.literals of the replacement
	// for a match that was rewritten as a value of its own.
	literal    int32
	fromChunks bool
	spread     bool
}

// These rules mark ranges that are not findings of an entity.
var (
	withheldRule = &site.Rule{Name: "withheld", Score: 1}
	droppedRule  = &site.Rule{Name: "dropped", Score: 1}
	edgeRule     = &site.Rule{Name: "chunk-edge"}
	// tailRule is the rest of a value whose placeholder stands in an earlier chunk.
	tailRule = &site.Rule{Name: "tail"}
	// base64Rule is encoded text, which is screened as a value of its own.
	base64Rule = &site.Rule{Name: "base64"}
	// shieldRule is text that must stay as it is.
	shieldRule = &site.Rule{Name: "shield"}
)

// addHit adds a hit to a leaf. The result is valid until the next call.
func (rec *Record) addHit(index int32, match site.Match) *hit {
	l, h := &rec.leaves[index], grow.One(&rec.hits)
	h.Match, h.leaf, h.previous = match, index, l.lastHit
	l.lastHit = int32(len(rec.hits))
	return h
}

// seal gives all of a leaf to one rule.
func (rec *Record) seal(index int32, rule *site.Rule) {
	l := &rec.leaves[index]
	l.flags |= searched | sealed
	rec.addHit(index, site.Match{Rule: rule, End: len(l.text.S), Score: rule.Score})
}

// findFrom searches the leaves from next on. It stops early after a panic, and
// returns the first leaf that it did not reach.
func (rec *Record) findFrom(next int) (reached int) {
	defer func() {
		if recover() != nil {
			rec.values[rec.leaves[reached].value].fault = failed
			reached++
		}
	}()
	end := len(rec.leaves)
	for reached = next; reached < end; reached++ {
		if l := &rec.leaves[reached]; l.flags&searched == 0 && rec.values[l.value].fault == noFault {
			rec.find(int32(reached))
		}
	}
	return reached
}

func (rec *Record) find(index int32) {
	l := &rec.leaves[index]
	if mayBeFile(l.key.Hint, l.text.S) && rec.sealMedia(index) {
		return
	}
	if l.key.Has(hint.Label) {
		l.key = l.key.For(l.text.S)
	}
	if matches := rec.matchesIn(&l.key, l.text.S); len(matches) > 0 {
		rec.addHits(index, matches)
	}
}

func (rec *Record) addHits(index int32, matches []site.Match) {
	rec.hits = grow.Room(rec.hits, len(matches))
	for _, match := range matches {
		rec.addHit(index, match)
	}
}

// matchesIn returns the matches in a text. They are valid until the next call.
func (rec *Record) matchesIn(key *hint.Key, text string) []site.Match {
	if detect.MayBeRoutine(text) && rec.isRoutine(key, text) {
		return nil
	}
	if rec.uncached {
		return rec.search(key, text)
	}
	id := cacheID(key, text)
	isShort, isShared := len(text) <= longestSimple, len(text) >= shortestWithMatches
	if isShort && rec.clean.has(id) {
		return nil
	}
	if isShared {
		if matches, ok := rec.r.cache.get(id); ok {
			return matches
		}
	}
	matches := rec.search(key, text)
	if isShort && len(matches) == 0 {
		rec.clean.add(id)
	} else if isShared {
		rec.r.cache.put(id, matches)
	}
	return matches
}

func (rec *Record) search(key *hint.Key, text string) []site.Match {
	rec.matches, rec.detector.Above = rec.matches[:0], ""
	if len(text) <= windowBytes {
		// The detector gets the other buffer, which spares a copy.
		rec.matches, rec.detector.Matches = rec.searchWindow(key, text), rec.matches
	} else {
		rec.searchWindows(key, text)
	}
	if len(rec.matches) > 0 {
		rec.exempt(text)
		sortMatches(rec.matches)
	}
	return rec.matches
}

func (rec *Record) isRoutine(key *hint.Key, text string) bool {
	return detect.IsRoutine(key, text) && rec.r.custom.Empty()
}

// sortMatches orders matches by start, the longest first.
func sortMatches(matches []site.Match) {
	if len(matches) > 1 {
		slices.SortFunc(matches, func(a, b site.Match) int {
			if a.Start != b.Start {
				return a.Start - b.Start
			}
			return b.End - a.End
		})
	}
}

func (rec *Record) searchWindow(key *hint.Key, text string) []site.Match {
	d := &rec.detector
	d.Run(*key, text)
	if !rec.r.custom.Empty() {
		rec.custom.Find(&d.Input)
	}
	for i := 0; i < len(d.Pairs) && len(rec.r.fields) > 0; i++ {
		pair := &d.Pairs[i]
		switch match := (site.Match{Rule: withheldRule, Start: pair.Start, End: pair.End, Score: 1}); pair.Key.Action {
		case hint.Screen:
		case hint.Skip:
			match.Rule = shieldRule
			fallthrough
		default:
			d.Matches = append(d.Matches, match)
		}
	}
	rec.findBase64()
	return d.Matches
}

// exempt takes out of matches what is in a placeholder, skipped or allowed. It
// leaves the last two as shields, so that nothing is spread into them.
func (rec *Record) exempt(text string) {
	rec.shields = rec.shields[:0]
	for _, m := range rec.matches {
		if m.Rule == shieldRule {
			rec.shields = append(rec.shields, m)
		}
	}
	rec.cutShields(text)
	if len(rec.r.allowedValues)+len(rec.r.allowedPatterns) == 0 {
		return
	}
	for i, m := range rec.matches {
		if entity := m.Rule.Entity; entity != nil && entity != mediaEntity && rec.r.allows(entity, text[m.Start:m.End]) {
			rec.matches[i].Rule = shieldRule
		}
	}
}

// cutShields leaves of matches only the parts outside shields and placeholders.
func (rec *Record) cutShields(text string) {
	for p, ok := rec.r.names.Next(text, 0); ok; p, ok = rec.r.names.Next(text, p.End) {
		rec.shields = append(rec.shields, site.Match{Start: p.Start, End: p.End})
	}
	if len(rec.shields) == 0 {
		return
	}
	shields := rec.shields
	sortMatches(shields)
	for i := 1; i < len(shields); i++ {
		shields[i].End = max(shields[i].End, shields[i-1].End)
	}
	count := len(rec.matches)
	for _, m := range rec.matches[:count] {
		i := sort.Search(len(shields), func(i int) bool { return shields[i].End > m.Start })
		if m.Rule == shieldRule || i == len(shields) || shields[i].Start >= m.End {
			rec.matches = append(rec.matches, m)
			continue
		}
		for end := m.End; m.Start < end; i++ {
			next := end
			if m.End = end; i < len(shields) && shields[i].Start < end {
				m.End, next = shields[i].Start, shields[i].End
			}
			if m.Start < m.End && strings.ContainsFunc(text[m.Start:m.End], isWordOrWide) {
				rec.matches = append(rec.matches, m)
			}
			m.Start = max(m.Start, next)
		}
	}
	rec.matches = slices.Delete(rec.matches, 0, count)
}

func isWordOrWide(r rune) bool { return scan.IsWordRune(r) || scan.IsWide(r) }
