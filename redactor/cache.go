package redactor

import (
	"slices"
	"sync/atomic"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// cache remembers the matches in recent leaves, since agents resend their whole
// history with every call. It holds fingerprints and offsets, never text, and
// at most about 16 MB. A new entry replaces whatever is in its slot. It takes no lock.
type cache struct {
	slots [1 << 15]slot
	few   [1 << 15]atomic.Pointer[cacheEntry]
	many  [1 << 9]atomic.Pointer[cacheEntry]
}

const (
	fewMatches  = 8
	manyMatches = 384
	// Searching a text shorter than this costs no more than storing its matches.
	shortestWithMatches = 48
)

// slot holds a fingerprint, with lo inverted if the text has matches. It may be
// read between two stores, but halves of two fingerprints match nothing.
type slot struct{ hi, lo atomic.Uint64 }

type cacheEntry struct {
	id      scan.Fingerprint
	matches []site.Match
}

func cacheID(key *hint.Key, text string) scan.Fingerprint {
	id := scan.FingerprintOf(text)
	// Each half takes in a different part of the key, so two keys cannot cancel out.
	id.Hi ^= key.Cues.Hash()
	id.Lo ^= scan.Mix(key.Context, uint64(key.Hint)<<8|uint64(key.Action))
	return id
}

func (c *cache) slot(id scan.Fingerprint) *slot { return &c.slots[(id.Hi^id.Lo)%uint64(len(c.slots))] }

func (c *cache) entries(id scan.Fingerprint) (few, many *atomic.Pointer[cacheEntry]) {
	return &c.few[(id.Hi^id.Lo)%uint64(len(c.few))], &c.many[(id.Hi^id.Lo)%uint64(len(c.many))]
}

func (c *cache) get(id scan.Fingerprint) (matches []site.Match, ok bool) {
	if s := c.slot(id); s.hi.Load() != id.Hi {
		return nil, false
	} else if s.lo.Load() == id.Lo {
		return nil, true
	}
	few, many := c.entries(id)
	for _, entry := range [...]*cacheEntry{few.Load(), many.Load()} {
		if entry != nil && entry.id == id {
			return entry.matches, true
		}
	}
	return nil, false
}

func (c *cache) put(id scan.Fingerprint, matches []site.Match) {
	lo := ^id.Lo
	switch few, many := c.entries(id); {
	case len(matches) == 0:
		lo = id.Lo
	case len(matches) > manyMatches:
		return
	case len(matches) <= fewMatches:
		few.Store(&cacheEntry{id, slices.Clone(matches)})
	default:
		many.Store(&cacheEntry{id, slices.Clone(matches)})
	}
	s := c.slot(id)
	s.lo.Store(lo)
	s.hi.Store(id.Hi)
}

// idSet remembers the fingerprints of short texts. Ids and log lines are many,
// so each Record has a set of its own, which stays in its core's cache and
// keeps them from pushing messages out.
type idSet [1 << 11]struct {
	// Most texts never come again. They pass through once, and cannot displace one that has.
	again, once scan.Fingerprint
}

func (set *idSet) has(id scan.Fingerprint) bool {
	ways := &set[(id.Hi^id.Lo)%uint64(len(set))]
	if ways.once == id {
		ways.again, ways.once = id, ways.again
	}
	return ways.again == id
}

func (set *idSet) add(id scan.Fingerprint) { set[(id.Hi^id.Lo)%uint64(len(set))].once = id }
