package redactor

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/grow"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file searches a text for many values at once, at a cost that does not grow
// with their number. Where a token starts as some needles do, its first bytes
// give their lengths, and each length is one look-up.

// needle is a confirmed value to look for in the rest of its record.
type needle struct {
	text  string
	rule  *site.Rule
	score float32
}

type spreader struct {
	needles []needle
	// slots is a hash table of the needles. A slot has the upper half of a hash, and 1 + an index.
	slots    []uint64
	shortest int
	// telling is a byte of the first needle that most texts lack: the dot of an address, say.
	telling byte

	indexed bool
	firsts  scan.Set
	// lengths has a bit for the length of each needle, under a hash of its first four
	// bytes, or two if it has fewer. The last bit is for all that are longer.
	lengths []uint64
	// outlines is a Bloom filter of the needles' first bytes, last bytes and lengths.
	outlines []uint64
	// long has the hash of each long needle, and of each run of whole blocks that one
	// starts with. Under the latter is a bit for each number of bytes that may be left.
	long    map[uint64]uint64
	offsets []int32
	// In the text being searched: how often long was read, and how far its blocks were followed.
	lookUps, followedUntil int
}

const (
	longNeedle    = 64 // and the size of a block
	longestNeedle = 4096
)

var tellingBytes = scan.SetOf(".:@")

func hashOf(text string) uint64 { return scan.FingerprintOf(text).Lo }

// slot returns where text is, or would be, in the table.
func (s *spreader) slot(text string, hash uint64) *uint64 {
	for i := hash >> 32; ; i++ {
		slot := &s.slots[i&uint64(len(s.slots)-1)]
		if *slot == 0 || *slot>>32 == hash>>32 && s.needles[uint32(*slot)-1].text == text {
			return slot
		}
	}
}

// reserve makes room for that many more needles.
func (s *spreader) reserve(count int) {
	if count += len(s.needles); 2*count <= len(s.slots) {
		return
	}
	old := slices.Clone(s.slots)
	s.needles, s.slots = grow.Room(s.needles, count-len(s.needles)), zeroed(s.slots, 4<<bits.Len(uint(count)))
	for _, slot := range old {
		if slot != 0 {
			*s.slot("", slot) = slot
		}
	}
}

func (s *spreader) has(text string) bool {
	return len(s.needles) > 0 && *s.slot(text, hashOf(text)) != 0
}

func (s *spreader) add(text string, rule *site.Rule, score float32) (isNew bool) {
	if len(text) < 2 || len(text) > longestNeedle {
		return false
	}
	s.reserve(1)
	hash := hashOf(text)
	slot := s.slot(text, hash)
	if *slot != 0 {
		return false
	}
	if len(s.needles) == 0 {
		s.shortest, s.telling = len(text), text[tellingBytes.Next(text, 0)%len(text)]
	}
	s.shortest = min(s.shortest, len(text))
	s.needles, s.indexed = grow.Append(s.needles, needle{text, rule, score}), false
	*slot = hash&^(1<<32-1) | uint64(len(s.needles))
	return true
}

func (s *spreader) reset() {
	if cap(s.needles) > maxPooledItems {
		*s = spreader{}
	}
	s.needles, s.slots, s.long, s.indexed = emptied(s.needles), s.slots[:0], nil, false
}

// head returns the four bytes at pos, or as many as there are.
func head(text string, pos int) uint32 {
	if pos+4 <= len(text) {
		return scan.Load32(text, pos)
	}
	var padded [4]byte
	copy(padded[:], text[pos:])
	return binary.LittleEndian.Uint32(padded[:])
}

const golden = 0x9e3779b97f4a7c15

func (s *spreader) lengthsUnder(prefix uint32) *uint64 {
	return &s.lengths[uint64(prefix)*golden>>40&uint64(len(s.lengths)-1)]
}

func (s *spreader) lengthsFrom(prefix uint32) uint64 {
	return *s.lengthsUnder(prefix) | *s.lengthsUnder(prefix & 0xffff)&0b110
}

// sift keeps the offsets at which a needle may start. Its loop has no branch to mispredict.
func (s *spreader) sift(text string, offsets []int32) []int32 {
	kept := 0
	for _, offset := range offsets {
		lengths := uint64(1)
		if int(offset)+4 <= len(text) {
			lengths = s.lengthsFrom(scan.Load32(text, int(offset)))
		}
		offsets[kept] = offset
		kept += int((lengths | -lengths) >> 63)
	}
	return offsets[:kept]
}

// outline returns the place in outlines of a text of at least two bytes.
func (s *spreader) outline(text string) (cell *uint64, bit uint64) {
	n := len(text)
	hash := (uint64(text[0]) | uint64(text[n/2])<<8 | uint64(text[n-2])<<16 | uint64(text[n-1])<<24 | uint64(text[n/4])<<32 | uint64(n)<<40) * golden
	return &s.outlines[hash>>38&uint64(len(s.outlines)-1)], 1 << (hash >> 58)
}

func zeroed(cells []uint64, size int) []uint64 {
	cells = slices.Grow(cells[:0], size)[:size]
	clear(cells)
	return cells
}

func (s *spreader) index() {
	const mostCells = 1 << 15
	size := 1 << bits.Len(uint(len(s.needles)))
	s.indexed, s.firsts, s.long = true, scan.Set{}, nil
	s.lengths, s.outlines = zeroed(s.lengths, min(16*size, mostCells)), zeroed(s.outlines, min(size, mostCells))
	for i := range s.needles {
		text := s.needles[i].text
		s.firsts.Add(text[0])
		prefix := head(text, 0)
		if len(text) < 4 {
			prefix &= 0xffff
		}
		*s.lengthsUnder(prefix) |= 1 << (min(len(text), longNeedle) - 1)
		cell, bit := s.outline(text[:min(len(text), longNeedle)])
		*cell |= bit
		if len(text) >= longNeedle {
			s.indexLong(text)
		}
	}
}

// find appends the places where a needle stands in text as whole tokens. It leaves
// out those that lie within one of covered, which is sorted by start, and unless
// all is set, those that start where a longer one does.
func (s *spreader) find(text string, covered []span, all bool, matches []site.Match) []site.Match {
	if len(s.needles) == 0 || len(text) < s.shortest || len(s.needles) == 1 && (strings.IndexByte(text, s.telling) < 0 || !strings.Contains(text, s.needles[0].text)) {
		return matches
	}
	if !s.indexed {
		s.index()
	}
	coveredUntil := 0
	s.lookUps, s.followedUntil = 0, 0
	for from := 0; from < len(text); from += windowBytes {
		s.offsets = s.firsts.AppendStarts(s.offsets[:0], text[from:min(len(text), from+windowBytes)])
		for _, offset := range s.sift(text[from:], s.offsets) {
			pos := from + int(offset)
			lengths := s.lengthsFrom(head(text, pos))
			for ; len(covered) > 0 && int(covered[0].start) <= pos; covered = covered[1:] {
				coveredUntil = max(coveredUntil, int(covered[0].end))
			}
			if lengths &= ^uint64(0) << min(max(coveredUntil-pos, 0), longNeedle-1); lengths != 0 {
				matches = s.appendAt(text, pos, lengths, coveredUntil, all, matches)
			}
		}
	}
	return matches
}

// appendAt appends the longest needle at pos that has one of the lengths and ends after until, or all such.
func (s *spreader) appendAt(text string, pos int, lengths uint64, until int, all bool, matches []site.Match) []site.Match {
	for count := len(matches); lengths != 0 && (all || len(matches) == count); {
		length := bits.Len64(lengths)
		if lengths &^= 1 << (length - 1); pos+length > len(text) {
			continue
		}
		switch cell, bit := s.outline(text[pos : pos+length]); {
		case *cell&bit == 0:
		case length < longNeedle:
			matches = s.appendIfNeedle(text, pos, pos+length, matches)
		default:
			matches = s.appendLongAt(text, pos, until, all, matches)
		}
	}
	return matches
}

func (s *spreader) appendIfNeedle(text string, start, end int, matches []site.Match) []site.Match {
	if !isBoundary(text, start) || !isBoundary(text, end) {
		return matches
	}
	if slot := *s.slot(text[start:end], hashOf(text[start:end])); slot != 0 {
		n := &s.needles[uint32(slot)-1]
		return grow.Append(matches, site.Match{Rule: n.rule, Start: start, End: end, Score: n.score})
	}
	return matches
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
