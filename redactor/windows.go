package redactor

import (
	"slices"

	"github.com/scrim/scrim/redactor/internal/grow"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/site"
)

// A long text is scanned in windows that fit the processor's cache. Each owns
// the matches that start in it, and reads some text on both sides.
const (
	windowBytes   = 1 << 16
	windowBehind  = 1 << 9
	windowAhead   = 1 << 12
	windowEndZone = 1 << 8
)

func (rec *Record) searchWindows(key *hint.Key, text string) {
	for owned, size := 0, windowBytes; owned < len(text); {
		start, ownedEnd, end := max(0, owned-windowBehind), owned+size, owned+size+windowAhead
		if end >= len(text) {
			ownedEnd, end = len(text), len(text)
		}
		found := rec.searchWindow(key, text[start:end])
		isOwned := func(m site.Match) bool { return owned <= start+m.Start && start+m.Start < ownedEnd }
		if end < len(text) && slices.ContainsFunc(found, func(m site.Match) bool { return isOwned(m) && start+m.End > end-windowEndZone }) {
			size *= 2 // that match may go on
			continue
		}
		sortMatches(found) // while they are few
		rec.matches = grow.Room(rec.matches, len(found))
		for _, m := range found {
			if isOwned(m) {
				m.Start, m.End = start+m.Start, start+m.End
				rec.matches = append(rec.matches, m)
			}
		}
		owned, size = ownedEnd, windowBytes
		if d := &rec.detector; start+d.LastTable.End > owned { // the table goes on in the next window
			d.Above = d.LastTable.Header
		} else {
			d.Above = ""
		}
	}
}
