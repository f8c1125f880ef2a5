package redactor

import (
	"hash/maphash"
	"slices"
	"sort"
	"strings"

	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/grow"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file joins the pieces of a streamed answer into a value of its own, and
// hands that value's edits back to the pieces.

// streamPlace says where in a streamed response a value stands.
type streamPlace struct {
	source uint64 // the stream that the caller named, or the outermost value
	within streamPart
	// kind is not 0 where a string is a piece. Pieces join only with their own kind.
	kind uint8
}

type streamPart uint8

const (
	outsideStream streamPart = iota
	inChoice                 // OpenAI
	inDelta                  // OpenAI and Anthropic
	inCandidate              // Gemini
	inLogprobs
	inAlternatives
	inEvent // a server-sent event in an application's own shape
)

const (
	kindText = iota + 1
	kindArguments
	kindReasoning
	kindToken
	kindListed // a piece only if short, as retrieved passages are called chunks too
	kindPlain
	kindEvent // it may as well be a message of its own
)

func (s *streamPlace) descend(name string) {
	s.kind = 0
	if s.within == inEvent && s.descendInEvent(name) {
		return
	}
	switch name {
	case "choices":
		s.within = inChoice
	case "candidates":
		s.within = inCandidate
	case "delta", "deltas", "textDelta", "inputTextDelta", "argsTextDelta":
		s.within, s.kind = inDelta, kindText
	case "chunks", "tokens":
		s.kind = kindListed
	case "logprobs":
		s.within = inLogprobs
	case "top_logprobs", "message":
		if s.within != inDelta {
			s.within = inAlternatives
		}
	case "token":
		s.setKind(kindToken, s.within == inLogprobs || s.within == inDelta)
	case "text":
		s.setKind(kindText, s.within == inDelta || s.within == inCandidate || s.within == inChoice)
	case "content", "refusal", "transcript", "response":
		s.setKind(kindText, s.within == inDelta)
	case "arguments", "partial_json", "input":
		s.setKind(kindArguments, s.within == inDelta)
	case "thinking", "reasoning", "reasoning_content":
		s.setKind(kindReasoning, s.within == inDelta)
	}
}

// descendInEvent reports whether name leads to the text of an event.
func (s *streamPlace) descendInEvent(name string) bool {
	switch name {
	case "text", "content", "token", "chunk", "response", "completion", "answer", "thinking":
		s.kind = kindEvent
	case "message", "parts", "data":
	default:
		s.within = outsideStream
	}
	return s.within == inEvent
}

// follow notes the text before an object, which may open a server-sent event, and whether the object is one by its shape.
func (s *streamPlace) follow(text string, isEvent bool) {
	if s.within == outsideStream && (isEvent || strings.HasSuffix(strings.TrimSuffix(text, " "), "data:")) {
		s.within = inEvent
	}
}

func (s *streamPlace) setKind(kind uint8, ok bool) {
	if ok {
		s.kind = kind
	}
}

func (s *streamPlace) isPiece(text string) bool {
	const longestListed, longestUnbroken = 64, 256
	// Audio is streamed under "delta" too.
	return s.kind != 0 && (s.kind != kindListed || len(text) <= longestListed) &&
		(s.kind != kindEvent || len(text) <= longestUnbroken && !strings.Contains(text, "{")) &&
		(len(text) <= longestUnbroken || decode.Base64End(text, 0) < len(text))
}

type piece struct {
	leaf           int32
	source, stream uint64
	// unnumbered is stream without the indexes that may be the chunk's own number.
	unnumbered uint64
}

// joined is a value made of the leaves in parts.
type joined struct {
	value int32
	parts []part
	open  edges
}

type part struct {
	leaf  int32
	start int // in the joined text
}

type edges struct{ start, end bool }

type streams struct {
	unnamed uint64
	pieces  []piece
	joined  []joined
	open    map[uint64]edges
}

var streamSeed = maphash.MakeSeed()

func mixText(hash uint64, text string) uint64 {
	return scan.Mix(hash, maphash.String(streamSeed, text))
}

func (s *streams) begin(name string) streamPlace {
	if name != "" {
		// A chunk is a delta, also in a shape such as {"text": "..."}.
		return streamPlace{source: mixText(0, name), within: inDelta}
	}
	s.unnamed++
	return streamPlace{source: s.unnamed}
}

// separate keeps the pieces from first on apart from those with another index.
func (s *streams) separate(first int, index uint64, within streamPart) {
	for i := range s.pieces[first:] {
		p := &s.pieces[first+i]
		p.stream = scan.Mix(p.stream, index)
		if within == inChoice || within == inCandidate {
			p.unnumbered = scan.Mix(p.unnumbered, index)
		}
	}
}

// ignoreNumbering puts pieces back together whose index never repeats: it counts the chunks.
func (s *streams) ignoreNumbering() {
	if !slices.ContainsFunc(s.pieces, func(p piece) bool { return p.stream != p.unnumbered }) {
		return
	}
	seen, repeats := map[uint64]bool{}, map[uint64]bool{}
	for _, p := range s.pieces {
		repeats[p.unnumbered] = repeats[p.unnumbered] || seen[p.stream]
		seen[p.stream] = true
	}
	for i, p := range s.pieces {
		if !repeats[p.unnumbered] {
			s.pieces[i].stream = p.unnumbered
		}
	}
}

func (s *streams) reset() {
	s.pieces, s.joined = s.pieces[:0], emptied(s.joined)
}

// OpenEdges says that a stream may have begun, or may go on, in another batch.
// The unbroken token or the digit groups that touch such an edge are withheld.
func (rec *Record) OpenEdges(stream string, start, end bool) {
	if rec.streams.open == nil {
		rec.streams.open = map[uint64]edges{}
	}
	rec.streams.open[mixText(0, stream)] = edges{start, end}
}

// splitChunk splits a value that the caller says is a chunk.
func (rec *Record) splitChunk(t decode.Text, p *place) {
	plain := *p
	plain.stream.kind = kindPlain
	switch {
	case startsLines(t.S) && rec.splitLines(t, p, 1):
	case strings.HasPrefix(t.S, "data: {"), strings.HasPrefix(t.S, "data:{"), strings.HasPrefix(t.S, "event: "):
		rec.split(t, p)
	case !strings.HasPrefix(strings.TrimLeft(t.S, "["), "{") || !strings.HasSuffix(strings.TrimRight(t.S, "]\r\n "), "}") || !rec.splitWhole(t, p):
		rec.addPiece(t, &plain)
	}
}

func (rec *Record) addPiece(t decode.Text, p *place) {
	// A piece is also searched alone, in case joining blurs a boundary. Not for
	// names: "Mark" may be the start of "Marketing".
	alone := place{key: hint.Key{Hint: hint.Identifier}, depth: p.depth}
	if p.stream.kind == kindEvent {
		alone.key = p.key
	}
	if t.S != "" {
		stream := scan.Mix(p.stream.source, uint64(p.stream.kind))
		rec.streams.pieces = grow.Append(rec.streams.pieces, piece{rec.addLeaf(t, &alone, 0), p.stream.source, stream, stream})
	}
}

// joinStreams adds a value for each stream among the pieces so far.
func (rec *Record) joinStreams() {
	s := &rec.streams
	for len(s.pieces) > 0 {
		s.ignoreNumbering()
		first := len(s.joined)
		indexOf := map[uint64]int{}
		for _, p := range s.pieces {
			if _, ok := indexOf[p.stream]; !ok {
				indexOf[p.stream] = len(s.joined)
				s.joined = append(s.joined, joined{open: s.open[p.source]})
			}
			j := &s.joined[indexOf[p.stream]]
			j.parts = grow.Append(j.parts, part{leaf: p.leaf})
		}
		s.pieces = s.pieces[:0]
		for i := range s.joined[first:] {
			rec.join(&s.joined[first+i])
		}
	}
}

func (rec *Record) join(j *joined) {
	var text strings.Builder
	for i := range j.parts {
		j.parts[i].start = text.Len()
		text.WriteString(rec.leaves[j.parts[i].leaf].text.S)
	}
	first := &rec.leaves[j.parts[0].leaf]
	if len(j.parts) == 1 && first.key.Has(hint.Identifier) {
		first.flags |= searched
	}
	j.value = rec.splitInner(text.String(), &place{depth: first.depth + 1}, false)
}

// scatter puts each replacement in the first piece that it touches, and takes
// the rest of the value out of the others.
func (rec *Record) scatter(j *joined) {
	text := rec.values[j.value].text
	edits := rec.editsOf(j.value)
	if end := openStart(text); j.open.start && end > 0 {
		edits = append(edits, edit{start: len(text[:end]) - len(strings.TrimLeft(text[:end], " ")), end: end, text: Withheld, rule: edgeRule})
	}
	if start := openEnd(text); j.open.end && start < len(text) {
		edits = append(edits, edit{start: start, end: len(strings.TrimRight(text, " ")), text: Withheld, rule: edgeRule})
	}
	for _, e := range edits {
		i := sort.Search(len(j.parts), func(i int) bool { return j.parts[i].start > e.start }) - 1
		for ; i < len(j.parts) && j.parts[i].start < e.end; i++ {
			p := j.parts[i]
			start, end := max(e.start-p.start, 0), min(e.end-p.start, len(rec.leaves[p.leaf].text.S))
			h := rec.addHit(p.leaf, site.Match{Rule: e.rule, Start: start, End: end, Score: e.score})
			h.literal, h.fromChunks = rec.writer.addLiteral(e.text), true
			e.rule, e.text = tailRule, ""
		}
	}
}
