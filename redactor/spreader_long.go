package redactor

import (
	"math/bits"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// Long needles may start alike and have any length, as the tokens of one issuer
// do. They are told apart a block at a time.

// mostLongTries bounds the work at one place in a text. It allows every length in two blocks.
const mostLongTries = 2 * longNeedle

func hashAfter(hash uint64, text string) uint64 { return scan.Mix(hash, hashOf(text)) }

func (s *spreader) indexLong(text string) {
	if s.long == nil {
		s.long = map[uint64]uint64{}
	}
	var hash uint64
	for len(text) >= longNeedle {
		hash, text = hashAfter(hash, text[:longNeedle]), text[longNeedle:]
		s.long[hash] |= 1 << len(text) // no bit if another block follows
	}
	s.long[hashAfter(hash, text)] = 0
}

// appendLongAt is appendAt for long needles. It follows the text's blocks as far as any needle has them.
func (s *spreader) appendLongAt(text string, pos, until int, all bool, matches []site.Match) []site.Match {
	// A needle such as a-a-a-… starts at every token of its like, and would be followed from each.
	if pos < s.followedUntil && s.lookUps > pos/2+longestNeedle {
		return matches
	}
	var path [longestNeedle / longNeedle]struct{ hash, rests uint64 }
	blocks := 0
	for hash, at := uint64(0), pos; blocks < len(path) && at+longNeedle <= len(text); blocks, at = blocks+1, at+longNeedle {
		hash = hashAfter(hash, text[at:at+longNeedle])
		rests, ok := s.long[hash]
		if !ok {
			break
		}
		path[blocks].hash, path[blocks].rests = hash, rests
	}
	s.lookUps, s.followedUntil = s.lookUps+blocks, max(s.followedUntil, pos+blocks*longNeedle)
	for count, tries := len(matches), 0; blocks > 0; blocks-- {
		for step, at := path[blocks-1], pos+blocks*longNeedle; step.rests != 0; tries, s.lookUps = tries+1, s.lookUps+1 {
			end := at + bits.Len64(step.rests) - 1
			if end <= until || tries == mostLongTries || !all && len(matches) > count {
				return matches
			}
			if step.rests &^= 1 << (end - at); end > len(text) {
				continue
			}
			if _, ok := s.long[hashAfter(step.hash, text[at:end])]; ok {
				matches = s.appendIfNeedle(text, pos, end, matches)
			}
		}
	}
	return matches
}
