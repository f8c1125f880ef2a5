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
	// Ids are short and many. They get their own table so as not to push messages out.
	cleanShort [1 << 12]cleanSlot
	cleanLong  [1 << 16]cleanSlot
	few        [1 << 15]atomic.Pointer[cacheEntry]
	many       [1 << 9]atomic.Pointer[cacheEntry]
}

const (
	shortLeaf   = 64
	fewMatches  = 8
	manyMatches = 384
)

// cleanSlot may be read between two stores, but half of one fingerprint and
// half of another match nothing.
type cleanSlot struct{ hi, lo atomic.Uint64 }

type cacheEntry struct {
	id      scan.Fingerprint
	matches []site.Match
}

func cacheID(key hint.Key, text string) scan.Fingerprint {
	id := scan.FingerprintOf(text)
	// Each half takes in a different part of the key, so two keys cannot cancel out.
	id.Hi ^= scan.Mix(key.Cues[0], key.Cues[1])
	id.Lo ^= scan.Mix(key.Context, uint64(key.Hint)<<8|uint64(key.Action))
	return id
}

func (c *cache) cleanSlot(id scan.Fingerprint, size int) *cleanSlot {
	if size < shortLeaf {
		return &c.cleanShort[(id.Hi^id.Lo)%uint64(len(c.cleanShort))]
	}
	return &c.cleanLong[(id.Hi^id.Lo)%uint64(len(c.cleanLong))]
}

func (c *cache) entrySlots(id scan.Fingerprint) (few, many *atomic.Pointer[cacheEntry]) {
	return &c.few[(id.Hi^id.Lo)%uint64(len(c.few))], &c.many[(id.Hi^id.Lo)%uint64(len(c.many))]
}

func (c *cache) get(id scan.Fingerprint, size int) (matches []site.Match, ok bool) {
	if slot := c.cleanSlot(id, size); slot.hi.Load() == id.Hi && slot.lo.Load() == id.Lo {
		return nil, true
	}
	few, many := c.entrySlots(id)
	if entry := few.Load(); entry != nil && entry.id == id {
		return entry.matches, true
	}
	if entry := many.Load(); entry != nil && entry.id == id {
		return entry.matches, true
	}
	return nil, false
}

func (c *cache) put(id scan.Fingerprint, size int, matches []site.Match) {
	switch few, many := c.entrySlots(id); {
	case len(matches) == 0:
		slot := c.cleanSlot(id, size)
		slot.hi.Store(id.Hi)
		slot.lo.Store(id.Lo)
	case len(matches) <= fewMatches:
		few.Store(&cacheEntry{id, slices.Clone(matches)})
	case len(matches) <= manyMatches:
		many.Store(&cacheEntry{id, slices.Clone(matches)})
	}
}
