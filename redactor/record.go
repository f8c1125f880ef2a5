package redactor

import (
	"cmp"
	"slices"

	"github.com/scrim/scrim/redactor/internal/custom"
	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/detect"
	"github.com/scrim/scrim/redactor/internal/grow"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// Record screens values that belong together, such as those of one span: what
// is confirmed in one is removed from all, and numbered placeholders agree.
// Add the values, call Screen, then read each Result. A Record serves one goroutine.
type Record struct {
	r *Redactor

	values  []value
	leaves  []leaf
	hits    []hit
	results []Sanitized
	added   int // how many of values the caller added; the rest were found inside those
	// intricate says that more than clean simple values were added, so that Reset has everything to do.
	intricate bool

	texts       decode.Buffer
	lexer       decode.Lexer
	decodeLimit int // how large texts may grow while the last value is split
	keys        keyContext
	sequels     sequels
	streams     streams

	detector detect.Detector
	custom   custom.Finder
	matches  []site.Match
	shields  []site.Match
	covered  []span
	spreader spreader
	writer   writer

	known         []*Known
	uncached      bool  // its texts will not come again
	longestSimple int   // -1 if uncached
	clean         idSet // of short texts without findings and of names that may be spread; it outlives Reset
}

// value is a text that is rewritten as a whole.
type value struct {
	text               string
	firstLeaf, endLeaf int32
	result             int32 // 1 + an index into results, or 0 if untouched
	fault              fault
	series             bool
	// clean marks a simple value without findings, which has no leaf. flags and hints are for one.
	clean bool
	flags leafFlags
	hints hint.Hint
}

// fault is a Reason for which a whole value is withheld, in one byte.
type fault uint8

const (
	noFault fault = iota
	tooLarge
	tooDeep
	failed
	byPolicy
)

var faultReasons = [...]Reason{tooLarge: ReasonSize, tooDeep: ReasonDepth, failed: ReasonFailure, byPolicy: ReasonPolicy}

// leaf is a stretch of decoded text with one key and no structure in it.
type leaf struct {
	text    decode.Text
	key     hint.Key
	value   int32
	lastHit int32 // 1 + an index into hits, or 0
	// object is, for the name of a JSON member, a number that its siblings share.
	object int32
	depth  int16
	flags  leafFlags
}

type leafFlags uint8

const (
	unquoted leafFlags = 1 << iota // a JSON value that must become a string if it changes
	numeric                        // a number, which is replaced whole or not at all
	searched                       // the detectors have run, or need not
	sealed                         // replaced whole, so nothing is spread into it
)

// Slot identifies a value in a Record. Slots count from 0 in the order of Add, AddKey and AddAttribute.
type Slot int

// Field describes a value.
type Field struct {
	// Key is the name that the value goes by. It is empty for an item of an array.
	Key  string
	Role Role
	// Series says that the value identifies a metric series, so that values
	// that differed must still differ: replacements get a keyed suffix.
	Series bool
	// Stream, if not empty, says that the value is the next chunk of that stream.
	// Plain text is joined whole. In JSON and server-sent events the deltas are.
	Stream string
}

// Role says how a value is treated.
type Role uint8

const (
	// RoleText is ordinary text.
	RoleText Role = iota
	// RoleIdentifier is the name of a thing in software. No person's name is
	// sought in it, and nothing is spread into it.
	RoleIdentifier
	// RoleNumber is an integer or a double, in decimal.
	RoleNumber
	// RoleMessages is a conversation whose content is withheld. Its JSON shape,
	// roles, tool names, ids, finish reasons and counts stay.
	RoleMessages
	// RoleContent is withheld but for its JSON shape.
	RoleContent
)

// NewRecord returns an empty Record. Call Release when done with it.
func (r *Redactor) NewRecord() *Record {
	if rec, ok := r.records.Get().(*Record); ok {
		return rec
	}
	rec := &Record{r: r, intricate: true, custom: custom.Finder{Rules: &r.custom}}
	rec.detector.Settings = r.detection
	if len(r.fields) > 0 || r.custom.HasContext() {
		rec.detector.Keys.Policy = func(key string, words []scan.Word) (hint.Action, uint64) {
			return r.actionOf(key), rec.custom.ContextIn(words)
		}
	}
	rec.Reset()
	return rec
}

// Add adds a value.
func (rec *Record) Add(f Field, text string) Slot {
	if f.Stream != "" || len(rec.keys.frames) > 1 || !rec.addSimple(rec.keyOf(f.Key), text, f.Role, f.Series) {
		rec.add(&f, text)
	}
	return Slot(len(rec.values) - 1)
}

// AddAttribute is a quicker AddKey and Add for the usual key: one that has proved
// clean, and that no field rule speaks of. Only the value gets a slot. For any
// other key it adds nothing and returns false.
func (rec *Record) AddAttribute(f Field, text string) bool {
	key := rec.detector.Keys.Of(f.Key)
	if !key.Clean || key.Key.Action != hint.Screen {
		return false
	}
	if len(rec.keys.frames) == 1 && f.Stream == "" && rec.addSimple(key, text, f.Role, f.Series) {
		return true
	}
	if rec.keys.top().key.Action != hint.Screen {
		return false
	}
	rec.add(&f, text)
	return true
}

func (rec *Record) add(f *Field, text string) {
	var p place
	rec.placeField(&p, f)
	slot := rec.addValue(text, f.Series || p.series)
	switch {
	case p.key.Action == hint.Skip:
	case p.key.Action != hint.Screen:
		rec.values[slot].fault = byPolicy
	case len(text) > rec.r.maxValueBytes:
		rec.values[slot].fault = tooLarge
	case text != "":
		rec.splitField(f, &p)
	}
}

// AddKey adds the text of a map's key, and says what the field rules want for
// the value under it. On ActionDrop it is for the caller to remove the entry.
func (rec *Record) AddKey(key string) (Slot, Action) {
	slot, entry := rec.addValue(key, false), rec.keyOf(key)
	action := cmp.Or(rec.keys.top().key.Action, entry.Key.Action)
	if !entry.Clean {
		rec.splitKey(key)
	}
	return slot, actions[action]
}

// Enter starts a nested map or array, which gives its context to the values
// added until Leave. It returns false, and needs no Leave, past the depth limit.
func (rec *Record) Enter(f Field) bool {
	var p place
	rec.placeField(&p, &f)
	p.series = p.series || f.Series
	return rec.enter(&p)
}

// Leave ends the innermost Enter.
func (rec *Record) Leave() { rec.leave() }

// ReplaceWith sets, until Reset, a function that takes the operators' place.
// It gets each finding's entity and decoded value. Entities under "keep" stay.
func (rec *Record) ReplaceWith(replace func(entity, value string) string) {
	rec.writer.replace = replace
}

// Screen screens the values added. It reports whether any has a finding or has changed.
func (rec *Record) Screen() (touched bool) {
	rec.added, rec.writer.findings = len(rec.values), rec.writer.findings[:0]
	if !rec.intricate && len(rec.known) == 0 { // most log records and data points
		return false
	}
	rec.intricate = true
	defer func() {
		if recover() != nil { // not in one value's detectors, so none can be trusted
			for i := range rec.values {
				rec.values[i].fault = failed
			}
			rec.values, rec.spreader = slices.Delete(rec.values, rec.added, len(rec.values)), spreader{}
			touched = rec.rewrite()
		}
	}()
	if len(rec.leaves)+len(rec.known) == 0 {
		return rec.nextToRewrite(0) < rec.added && rec.rewrite()
	}
	rec.keys.frames[0].siblings |= rec.keys.simpleSiblings
	rec.settle(rec.keys.top())
	// Joined chunks and base64 are values of their own, and may hold more of both.
	for leaves, hits := 0, 0; leaves < len(rec.leaves); {
		rec.joinStreams()
		for leaves = rec.findFrom(leaves); hits < len(rec.hits); hits++ {
			if rec.hits[hits].Rule == base64Rule {
				rec.openBase64(hits)
			}
		}
	}
	rec.findSequels()
	if len(rec.hits)+len(rec.known) > 0 {
		rec.spread()
	}
	return rec.rewrite()
}

// Touched reports, after Screen, whether a value has a finding or has changed.
func (rec *Record) Touched(slot Slot) bool {
	return int(slot) >= rec.added || rec.values[slot].result != 0
}

// Result returns a value after Screen. It stays valid after Reset.
func (rec *Record) Result(slot Slot) Sanitized { return rec.Peek(slot).detached() }

// Peek is a quicker Result, whose Findings are valid only until the next Screen or Release.
func (rec *Record) Peek(slot Slot) Sanitized {
	if int(slot) >= rec.added {
		return Sanitized{text: Withheld, reason: ReasonFailure, changed: true} // not screened yet
	}
	v := &rec.values[slot]
	if v.result != 0 {
		return rec.results[v.result-1]
	}
	return Sanitized{text: v.text}
}

// Reset empties the record for the next use.
func (rec *Record) Reset() {
	rec.values, rec.added, rec.known = emptied(rec.values), 0, emptied(rec.known)
	rec.useCache(rec.r.cache != nil)
	rec.detector.S, rec.detector.Above, rec.detector.LastTable.Header = "", "", ""
	rec.writer.replace, rec.streams.open, rec.keys.simpleSiblings = nil, nil, 0
	if !rec.intricate {
		return
	}
	rec.intricate = false
	rec.leaves, rec.hits, rec.results = emptied(rec.leaves), rec.hits[:0], emptied(rec.results)
	rec.texts.Reset()
	rec.lexer.Tokens = rec.lexer.Tokens[:0]
	rec.keys.reset()
	rec.sequels.reset()
	rec.streams.reset()
	rec.writer.reset()
}

// A Record that grew past these is not reused, so that one large value does not pin memory.
const (
	maxPooledBytes = 1 << 20
	maxPooledItems = 1 << 14
)

// Release gives the record back. It must not be used afterwards.
func (rec *Record) Release() {
	if rec.texts.Capacity() <= 4*maxPooledBytes && cap(rec.detector.Lower) <= maxPooledBytes/4 &&
		max(cap(rec.values), cap(rec.leaves), cap(rec.hits), cap(rec.lexer.Tokens)) <= maxPooledItems {
		rec.Reset()
		rec.r.records.Put(rec)
	}
}

// emptied also drops what the items point to.
func emptied[T any](items []T) []T {
	clear(items)
	return items[:0]
}

// Decoding a value may take this many times its size, and this many bytes more.
// That is room for a dozen layers, and keeps the cost of hostile input linear.
const (
	decodeFactor = 12
	decodeSlack  = 1 << 16
)

func (rec *Record) addValue(text string, series bool) Slot {
	v := grow.One(&rec.values)
	v.text, v.series = text, series
	return Slot(len(rec.values) - 1)
}

// beginSplit starts the leaves of the last value, and returns its index.
func (rec *Record) beginSplit() int {
	v := &rec.values[len(rec.values)-1]
	v.firstLeaf, v.endLeaf = int32(len(rec.leaves)), int32(len(rec.leaves))
	rec.intricate = true
	rec.decodeLimit = rec.texts.Size() + decodeFactor*len(v.text) + decodeSlack
	return len(rec.values) - 1
}

// addLeaf adds a leaf to the last value.
func (rec *Record) addLeaf(t decode.Text, p *place, flags leafFlags) int32 {
	last := len(rec.values) - 1
	l := grow.One(&rec.leaves)
	l.text, l.key, l.value, l.depth, l.flags = t, p.key, int32(last), p.depth, flags
	rec.values[last].endLeaf = int32(len(rec.leaves))
	return int32(len(rec.leaves) - 1)
}

// contain, when deferred, turns a panic into the withholding of one value.
func (rec *Record) contain(index int) {
	if recover() != nil {
		rec.values[index].fault, rec.intricate = failed, true
	}
}
