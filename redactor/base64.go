package redactor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/media"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file deals with base64. Text in it is screened and encoded again; an
// image, audio or a file cannot be screened, and is replaced or let through.

var (
	mediaEntity = &site.Entity{Name: "MEDIA"}
	mediaRule   = &site.Rule{Entity: mediaEntity, Name: "inline-media", Score: 1}
)

// encoded ties a hit of base64Rule to the value that holds its text.
type encoded struct{ hit, value int32 }

func (rec *Record) mediaRule() *site.Rule {
	if rec.r.keepMedia {
		return shieldRule
	}
	return mediaRule
}

// findBase64 adds matches for the base64 in the window that was last scanned.
func (rec *Record) findBase64() {
	d := &rec.detector
	add := func(rule *site.Rule, start, end int) {
		d.Matches = append(d.Matches, site.Match{Rule: rule, Start: start, End: end, Score: rule.Score})
	}
	end := 0
	for _, token := range d.Tokens {
		// Base64 has capitals, unlike most ids and paths. A token before end is a further line of the last one.
		if token.Start < end || !d.HasUpper(token.Start, token.End) && d.Byte(token.Start-1) != ',' {
			continue
		}
		end = decode.Base64End(d.S, token.Start)
		if start, mediaType := mediaAt(d.S, token.Start, end); mediaType != "" {
			add(rec.mediaRule(), start, end)
		} else if start, stop := encodedText(d.S, token.Start, end); start < stop {
			add(base64Rule, start, stop)
		}
	}
	// Padding gives away base64 that is too short to be a token.
	const shortest = 10
	for _, pos := range d.Paddings {
		word := d.Words[d.WordAt(pos)]
		if start := int(word.Start); word.Len() >= shortest && word.Len() < scan.MinToken && decode.HoldsText(d.S[start:pos]) {
			add(base64Rule, start, decode.Base64End(d.S, start))
		}
	}
}

var segmentEnds = scan.SetOf("/_-")

// encodedText returns the part of the token s[start:end] that is base64 of
// text: all of it, or what follows a prefix, or one segment of a path.
func encodedText(s string, start, end int) (from, to int) {
	const mostSegments = 12
	for range mostSegments {
		if end-start < scan.MinToken {
			break
		}
		if decode.HoldsText(s[start:end]) {
			return start, end
		}
		segmentEnd := segmentEnds.Next(s[:end], start)
		if segmentEnd < end && segmentEnd-start >= scan.MinToken && decode.HoldsText(s[start:segmentEnd]) {
			return start, segmentEnd
		}
		start = segmentEnd + 1
	}
	return 0, 0
}

// mediaAt returns the type of the file that the base64 s[payload:end] holds, or
// "". start is that of its data URL, if it is in one.
func mediaAt(s string, payload, end int) (start int, mediaType string) {
	sniffed := media.SniffBase64(s[payload:end])
	start, declared, ok := media.DataURL(s, payload)
	switch {
	case !ok:
		return payload, sniffed
	case sniffed == "" && strings.HasPrefix(declared, "application/") && decode.HoldsText(s[payload:end]):
		return 0, ""
	case declared == media.Unknown:
		return start, cmp.Or(sniffed, declared)
	}
	return start, declared
}

func mayBeFile(hints hint.Hint, s string) bool {
	const shortest = 24
	return len(s) >= shortest && (hints&hint.Blob != 0 || len(s) >= windowAhead || strings.HasPrefix(s, "data:"))
}

// sealMedia deals with a leaf that is one file, without scanning its megabytes.
func (rec *Record) sealMedia(index int32) bool {
	s := rec.leaves[index].text.S
	if payload := media.PayloadStart(s); decode.Base64End(s, payload) < len(s) || rec.mediaType(index, 0, len(s)) == "" {
		return false
	}
	rec.seal(index, rec.mediaRule())
	return true
}

// mediaType returns the type of the base64 or data URL at start:end of a leaf, or "".
func (rec *Record) mediaType(index int32, start, end int) string {
	l := &rec.leaves[index]
	s := l.text.S[start:end]
	if _, mediaType := mediaAt(s, media.PayloadStart(s), len(s)); mediaType != "" {
		return mediaType
	}
	if !l.key.Has(hint.Blob) || media.PayloadStart(s) > 0 {
		return ""
	}
	// Raw audio has no signature, but its type usually stands in a member nearby.
	const nearby, longestID = 3, 256
	isText := decode.HoldsText(s)
	for _, other := range rec.leaves[max(0, int(index)-nearby):min(len(rec.leaves), int(index)+nearby+1)] {
		mediaType, _, _ := strings.Cut(other.text.S[:min(len(other.text.S), longestID)], ";")
		if media.IsType(mediaType) && (!isText || !strings.HasPrefix(mediaType, "application/")) {
			return mediaType
		}
	}
	if len(s) > longestID && !isText && strings.ContainsFunc(s, func(r rune) bool { return r|0x20 > 'f' || r == 'A' && s[0] == 'A' }) {
		return media.Unknown
	}
	return ""
}

// mediaPlaceholder returns what stands for a match of mediaRule.
func (rec *Record) mediaPlaceholder(h *hit) string {
	s := rec.leaves[h.leaf].text.S[h.Start:h.End]
	return media.Placeholder(cmp.Or(rec.mediaType(h.leaf, h.Start, h.End), media.Unknown), decode.Base64Size(s[media.PayloadStart(s):]))
}

// addBinaryMedia adds a Python bytes literal if it is a file.
func (rec *Record) addBinaryMedia(t decode.Text, p *place) bool {
	mediaType := sniff(t.S)
	if mediaType == "" || p.role != RoleText {
		return false
	}
	if !rec.r.keepMedia {
		rec.seal(rec.addLeaf(t, p, 0), mediaRule)
		rec.hits[len(rec.hits)-1].literal = rec.writer.addLiteral(media.Placeholder(mediaType, len(t.S)))
	}
	return true
}

func sniff(data string) string {
	const head = 512
	return media.Sniff([]byte(data[:min(len(data), head)]))
}

// splitBytesLiterals splits plain text if a bytes literal in it is a file.
func (rec *Record) splitBytesLiterals(t decode.Text, p *place) bool {
	const longestSignature = 32 // before a file's first byte that Python escapes
	done := 0
	for pos := 0; p.role == RoleText; {
		next := strings.Index(t.S[pos:], `\x`)
		if next < 0 {
			break
		}
		from := max(pos, pos+next-longestSignature)
		lead := t.S[from : pos+next]
		open := max(strings.LastIndex(lead, "b'"), strings.LastIndex(lead, `b"`))
		if pos += next + len(`\x`); open < 0 {
			continue
		}
		start := from + open + len("b'")
		pos = max(pos, decode.StringEnd(t.S, start, t.S[start-1]))
		if data := rec.texts.Unquote(t.Slice(start, pos), true); sniff(data.S) != "" {
			rec.splitPlain(t.Slice(done, start), p)
			rec.addBinaryMedia(data, p)
			done = pos
		}
	}
	if done > 0 {
		rec.splitPlain(t.Slice(done, len(t.S)), p)
	}
	return done > 0
}

// openBase64 adds the text of a hit of base64Rule as a value.
func (rec *Record) openBase64(index int) {
	h := rec.hits[index]
	l := &rec.leaves[h.leaf]
	text := decode.AppendBase64(nil, l.text.S[h.Start:h.End])
	value := rec.splitInner(string(text), &place{depth: l.depth + 1}, rec.values[l.value].series)
	rec.writer.encoded = append(rec.writer.encoded, encoded{int32(index), value})
}

// closeBase64 turns the hit into the encoded result of its value, or into nothing.
func (rec *Record) closeBase64(e encoded) {
	edits := rec.editsOf(e.value)
	if len(edits) == 0 {
		return
	}
	h := &rec.hits[e.hit]
	around := rec.leaves[h.leaf].text.S
	literal := around[h.Start:h.End]
	if text := applyEdits(rec.values[e.value].text, edits); text != rec.values[e.value].text {
		literal = decode.Base64Like(around[:h.Start], literal, text)
	}
	// Base64 is one finding, named by the first in it.
	first := edits[max(0, slices.IndexFunc(edits, func(e edit) bool { return e.rule.Entity != nil }))]
	h.Rule, h.Score, h.literal = first.rule, first.score, rec.writer.addLiteral(literal)
}
