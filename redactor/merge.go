package redactor

import (
	"cmp"
	"slices"

	"github.com/scrim/scrim/redactor/internal/grow"
)

// merge returns a leaf's hits in order, with those that overlap joined into one.
// The result is valid until the next call.
func (rec *Record) merge(l *leaf) []hit {
	if hits, ok := rec.alreadyMerged(l); ok {
		return hits
	}
	hits := rec.writer.merged[:0]
	for i := l.lastHit; i != 0; i = rec.hits[i-1].previous {
		if h := &rec.hits[i-1]; h.Rule != shieldRule && h.Rule != base64Rule {
			hits = grow.Append(hits, *h)
		}
	}
	rec.writer.merged = hits
	if l.flags&numeric != 0 {
		for i := range hits {
			hits[i].Start, hits[i].End = 0, len(l.text.S)
		}
	}
	if len(hits) < 2 {
		return hits
	}
	slices.Reverse(hits)
	for i := 1; i < len(hits); i++ {
		if hits[i].Start < hits[i-1].Start { // mostly where something was cut into chunks
			slices.SortFunc(hits, func(a, b hit) int { return a.Start - b.Start })
			break
		}
	}
	hits = rec.withoutCoveredKeeps(hits)

	merged := hits[:0]
	for i := 0; i < len(hits); {
		best, start, end := hits[i], hits[i].Start, hits[i].End
		for i++; i < len(hits) && hits[i].Start < end; i++ {
			if end = max(end, hits[i].End); outranks(&hits[i], &best) {
				best = hits[i]
			}
		}
		best.Start, best.End = start, end
		merged = append(merged, best)
	}
	return merged
}

// alreadyMerged returns a leaf's hits where they lie, if they are findings that follow each other, as they mostly do.
func (rec *Record) alreadyMerged(l *leaf) (hits []hit, ok bool) {
	if l.flags&numeric != 0 {
		return nil, false
	}
	for i, next := l.lastHit-1, len(l.text.S); ; i-- {
		h := &rec.hits[i]
		switch {
		case h.Rule.Entity == nil || h.End > next:
			return nil, false
		case h.previous == 0:
			return rec.hits[i:l.lastHit], true
		case h.previous != i:
			return nil, false
		}
		next = h.Start
	}
}

// outranks says which of two overlapping hits names the finding.
func outranks(a, b *hit) bool {
	if longer := a.End - a.Start - (b.End - b.Start); longer != 0 {
		return longer > 0
	}
	// Base64 that a detector claims whole, such as Basic credentials, goes whole.
	return cmp.Or(
		compareBools(a.fromChunks, b.fromChunks),
		compareBools(a.literal == 0, b.literal == 0),
		compareBools(!a.spread, !b.spread),
		cmp.Compare(a.Score, b.Score),
		cmp.Compare(a.Rule.Name, b.Rule.Name),
	) > 0
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// withoutCoveredKeeps drops the hits under the "keep" operator that overlap
// others, so that a value that stays never names, and so spares, one that must go.
func (rec *Record) withoutCoveredKeeps(hits []hit) []hit {
	if !rec.r.anyKeep {
		return hits
	}
	keeps := func(h *hit) bool { return h.literal == 0 && rec.r.keeps(h.Rule.Entity) }
	kept := hits[:0]
	goneUntil, nextGone := 0, 0
	for i := range hits {
		for nextGone = max(nextGone, i+1); nextGone < len(hits) && keeps(&hits[nextGone]); {
			nextGone++
		}
		h := hits[i]
		if !keeps(&h) {
			goneUntil = max(goneUntil, h.End)
		} else if h.Start < goneUntil || nextGone < len(hits) && hits[nextGone].Start < h.End {
			continue
		}
		kept = append(kept, h)
	}
	return kept
}
