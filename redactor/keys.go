package redactor

import (
	"math"
	"strings"

	"github.com/scrim/scrim/redactor/internal/grow"
	"github.com/scrim/scrim/redactor/internal/hint"
)

// This file works out what the keys around a value say of it. It serves both
// the maps that a caller enters and the JSON inside a value.

// place is the context that a value stands in.
type place struct {
	key    hint.Key
	stream streamPlace
	// columns is, for a row in JSON, the token of the array that names its cells, and
	// rowColumns the same for an array of rows. Both are 0 otherwise.
	columns, rowColumns int32
	depth               int16
	series              bool
	// role is RoleText, RoleMessages or RoleContent.
	role Role
	// part is what the key means in a conversation, if role is not RoleText.
	part messagePart
	// says is for the keys whose value tells of the object that they are in.
	says saying
	// parameter is 1 + the index of an SQL statement's parameter, or 0. In a frame it is that of the last item.
	parameter uint8
}

type saying uint8

const (
	saysNothing saying = iota
	saysKey            // {"name": "password", "value": ...}
	saysID             // {"id": "dob", "value": ...}
	saysKind           // {"type": "phone", "value": ...}
	saysIndex          // which choice or block a delta belongs to
	saysNext           // ["--password", ...] and ["x-api-key", ...]
	saysPath           // {"loc": ["body", "password"], "input": ...}
	saysField          // {"selector": "#password", "text": ...}
	saysWebKey         // {"kty": "RSA", "d": ...}

	// These are the members that the others tell of.
	asksKey
	asksKind
	asksCues // {"type": "mobile", "number": ...}
	asksWebKey
)

// frame is an open object or array.
type frame struct {
	place
	siblings      hint.Hint // of its keys so far
	named, kind   string    // its "name" and "type" members, which may speak of its "value" member
	otherKind, id string    // and these, which may only add to that
	field         string    // the last name in its "loc" member, or its "selector"
	next          hint.Key  // what the last item of an array says of the next
	index         uint64    // a hash of its index members
	webKey        bool      // it is a JSON Web Key
	spoken        bool      // it is a participant's message, so its name is not a tool's
	envelope      bool      // it is a message, a part or a call, not a user's data

	firstWaiting, firstPiece int
	firstLeaf                int32
}

type keyContext struct {
	frames []frame
	// simpleSiblings is what the keys of simple values add to the outermost frame's siblings.
	simpleSiblings hint.Hint
	// waiting lists the leaves whose meaning depends on keys that may come later in their frame.
	waiting []waitingLeaf
}

type waitingLeaf struct {
	leaf int32
	// ifEnvelope says that the leaf is withheld unless its frame is an envelope.
	ifEnvelope bool
	// isName says that it is withheld in any case if its frame is spoken.
	isName    bool
	parameter uint8 // see place
}

func (k *keyContext) top() *frame { return &k.frames[len(k.frames)-1] }

func (k *keyContext) reset() {
	k.frames, k.waiting = append(k.frames[:0], frame{}), k.waiting[:0]
}

// noKey is the entry of the empty key.
var noKey = hint.Entry{Clean: true}

// keyOf returns what is known of a key. The entry is valid until the next search.
func (rec *Record) keyOf(name string) *hint.Entry {
	if name == "" {
		return &noKey
	}
	return rec.detector.Keys.Of(name)
}

// placeField sets p to the place of a value that the caller adds.
func (rec *Record) placeField(p *place, f *Field) {
	rec.intricate = true
	rec.placeMember(p, f.Key)
	if f.Stream != "" || len(rec.keys.frames) == 1 {
		p.stream = rec.streams.begin(f.Stream)
	}
	switch {
	case f.Role == RoleIdentifier:
		p.key.Hint |= hint.Identifier
	case f.Role > p.role && f.Role >= RoleMessages:
		p.role, p.part = f.Role, partOutermost
	}
}

// placeMember sets p to the place under name in the innermost frame. An empty
// name is an item of an array. It reports whether the name has proved clean.
func (rec *Record) placeMember(p *place, name string) (isClean bool) {
	top := rec.keys.top()
	*p = top.place
	p.columns, p.rowColumns, p.parameter = 0, 0, 0
	if p.says = saysNothing; name == "" {
		if len(rec.keys.frames) > 1 {
			p.says = saysNext
		}
		if top.key.Has(hint.Parameters) && top.parameter < math.MaxUint8 {
			top.parameter++
			p.parameter = top.parameter
		}
		return true
	}
	entry := rec.detector.Keys.Of(name)
	key, isClean := &entry.Key, entry.Clean
	top.siblings |= key.Hint
	if p.key = *key; len(rec.keys.frames) == 1 {
		if key.Has(hint.Parameters) {
			p.parameter = parameterNumber(name)
		}
		return isClean
	}
	if key.Has(hint.Part) || top.key.Has(hint.OfValue) || top.key.Action != hint.Screen {
		p.key = key.Under(top.key)
	}
	if p.says = sayingOf(name); p.says >= asksKey {
		rec.placeAmongSiblings(p, top)
	} else if top.field != "" && isInput(name) {
		rec.placeInput(p, top)
	}
	p.stream.descend(name)
	if p.role == RoleMessages {
		p.descendInMessages(name, top)
	}
	return isClean
}

// longestKey is the length up to which a value may be the name of another.
const longestKey = 64

// note records what a string or number at p tells of the object that it is in.
func (rec *Record) note(p *place, text string) {
	switch top := rec.keys.top(); {
	case p.says == saysKey && len(text) <= longestKey:
		rec.noteName(top, text)
	case p.says == saysKind && len(text) <= longestKey:
		top.noteKind(text)
	case p.says == saysID:
		top.id = text
	case p.says == saysField && len(text) <= longestKey:
		top.field = fieldIn(text)
	case p.says == saysWebKey:
		top.webKey = true
	case p.says == saysNext && top.says == saysPath:
		rec.keys.frames[len(rec.keys.frames)-2].noteStep(text)
	case p.says == saysNext:
		if top.next.Says() && !strings.HasPrefix(text, "-") {
			p.key.Hint, p.key.Cues = top.next.Hint, top.next.Cues
		}
		if top.next = (hint.Key{}); len(text) <= longestKey {
			top.next = rec.keyOfItem(text)
		}
	case p.says == saysIndex && text != "0": // Gemini leaves out an index of 0
		top.index = mixText(top.index, text)
	}
}

// keyOfItem returns what a command's flag or a header's name says of the item after it, if that is a secret.
func (rec *Record) keyOfItem(text string) hint.Key {
	isHeader := strings.EqualFold(text, "cookie") || strings.EqualFold(text, "authorization")
	if !isHeader && !strings.Contains(text, "-") || strings.ContainsAny(text, " =<0123456789") {
		return hint.Key{}
	}
	key := rec.detector.Keys.Of(text).Key
	if key.Hint &= hint.Confidential; key.Hint == 0 {
		return hint.Key{}
	}
	if key.Has(hint.Secret) && text[0] != '-' { // it may be a list of names
		key.Hint = hint.Credential
	}
	return key
}

func (rec *Record) enter(p *place) bool {
	if int(p.depth) >= rec.r.maxDepth {
		return false
	}
	k := &rec.keys
	f := grow.One(&k.frames)
	f.place, f.envelope = *p, p.part == partOutermost || p.part == partEnvelope
	f.firstWaiting, f.firstPiece, f.firstLeaf = len(k.waiting), len(rec.streams.pieces), int32(len(rec.leaves))
	f.depth, f.parameter = f.depth+1, 0
	return true
}

func (rec *Record) leave() {
	if k := &rec.keys; len(k.frames) > 1 {
		rec.settle(k.top())
		k.frames = k.frames[:len(k.frames)-1]
	}
}

func (rec *Record) awaitSiblings(index int32, p *place) {
	if p.key.Hint&hint.Undecided != 0 {
		rec.keys.waiting = append(rec.keys.waiting, waitingLeaf{leaf: index, parameter: p.parameter})
	}
}

// settle decides what was waiting for all of a frame's keys.
func (rec *Record) settle(f *frame) {
	if len(rec.keys.waiting) > f.firstWaiting {
		rec.settleParameters(f)
	}
	for _, w := range rec.keys.waiting[f.firstWaiting:] {
		switch l := &rec.leaves[w.leaf]; {
		case w.ifEnvelope && !f.envelope, w.isName && f.spoken:
			rec.seal(w.leaf, withheldRule)
		case l.key.Has(hint.BareName):
			l.key = l.key.Beside(f.key, f.siblings)
		case l.key.Has(hint.BareAccount) && f.siblings&hint.Transfer != 0:
			l.key.Cues = l.key.Cues.Union(rec.keyOf("bank account").Key.Cues)
		}
	}
	rec.keys.waiting = rec.keys.waiting[:f.firstWaiting]
	if f.index != 0 {
		rec.streams.separate(f.firstPiece, f.index, f.stream.within)
	}
}
