package redactor

import (
	"cmp"
	"strings"

	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// This file deals with members whose meaning another member of their object gives, in either order.

// sayingOf returns what a member tells of its object, or that it has to be told.
func sayingOf(name string) saying {
	switch name {
	case "name", "key", "Name", "Key", "header", "field", "label", "title":
		return saysKey
	case "id":
		return saysID
	case "type", "system", "path":
		return saysKind
	case "loc":
		return saysPath
	case "selector", "element", "locator", "property", "propertyName", "attribute", "column", "fieldName", "field_name", "slot":
		return saysField
	case "kty":
		return saysWebKey
	case "index", "output_index", "content_index":
		return saysIndex
	case "value", "values", "Value", "rejectedValue", "fieldValue", "field_value":
		return asksKey
	case "d", "p", "q", "dp", "dq", "qi", "k":
		return asksWebKey
	case "signature":
		return asksKind
	case "number":
		return asksCues
	}
	return saysNothing
}

// Foresee tells of a string in the map that was last entered, before its values are
// added, so that {"value": ..., "name": "password"} reads as it does in the other order.
// The string may be an item of an array under key.
func (rec *Record) Foresee(key, text string) {
	if len(text) > longestKey {
		return
	}
	rec.intricate = true
	switch top := rec.keys.top(); sayingOf(key) {
	case saysKey:
		rec.noteName(top, text)
	case saysID:
		top.id = text
	case saysKind:
		top.noteKind(text)
	case saysField:
		top.field = cmp.Or(top.field, fieldIn(text))
	case saysPath:
		top.noteStep(text)
	case saysWebKey:
		top.webKey = true
	default:
	}
}

// foreseeMembers is Foresee for the members of an object from token i to end.
func (rec *Record) foreseeMembers(t decode.Text, i, end int) {
	for tokens := rec.lexer.Tokens; i < end; i = int(tokens[i+1].Next) {
		if name, value := &tokens[i], &tokens[i+1]; value.Kind == decode.String {
			rec.Foresee(t.S[name.From:name.To], t.S[value.From:value.To])
		}
	}
}

// foreseeField looks among the members from token i to end for the field that an input before them is of.
func (rec *Record) foreseeField(t decode.Text, i, end int) {
	for tokens, at := rec.lexer.Tokens, i; at < end; at = int(tokens[at+1].Next) {
		switch sayingOf(t.S[tokens[at].From:tokens[at].To]) {
		case saysPath:
			for _, step := range tokens[at+2 : tokens[at+1].Next] {
				if step.Kind == decode.String {
					rec.keys.top().noteStep(t.S[step.From:step.To])
				}
			}
			fallthrough
		case saysField:
			rec.foreseeMembers(t, i, end)
			return
		default:
		}
	}
}

// noteName takes note of what may name the object's value, unless an earlier member did.
func (rec *Record) noteName(object *frame, name string) {
	// A name that only spares the value gives way to one that announces it.
	if earlier := rec.keyOf(object.named).Key; !earlier.Says() || !earlier.Announces() && earlier.Action == hint.Screen && rec.keyOf(name).Key.Says() {
		object.named = name
	}
}

// noteKind takes note of an object's type or path, of which it may have both.
func (object *frame) noteKind(kind string) {
	if object.kind == "" {
		object.kind = kind
	} else if kind != object.kind {
		object.otherKind = kind
	}
}

// noteStep takes note of the next step of the object's "loc" member.
func (object *frame) noteStep(step string) {
	if len(step) <= longestKey && step != "" && !scan.IsDigit(step[0]) {
		object.field = step
	}
}

// placeAmongSiblings gives a member that asks for it the key that the others imply.
func (rec *Record) placeAmongSiblings(p *place, object *frame) {
	switch {
	case p.says == asksKey:
		rec.placeValue(p, object)
	case p.says == asksCues:
		p.key.Cues = p.key.Cues.Union(rec.keyOf(object.kind).Key.Cues).Union(rec.keyOf(object.otherKind).Key.Cues).Union(rec.keyOf(object.named).Key.Cues)
	case p.says == asksWebKey && object.webKey:
		p.key.Hint |= hint.Secret
	case p.says == asksKind && (object.kind == "thinking" || object.kind == "signature_delta" || strings.HasPrefix(object.kind, "reasoning")):
		p.key.Hint, p.key.Cues = hint.Identifier, hint.Cues{} // it vouches for a model's reasoning, and opens nothing
	}
}

// fieldIn returns the field that a browser tool's selector or description names.
func fieldIn(selector string) string {
	for _, widget := range [...]string{"field", "input", "textbox"} {
		selector = strings.TrimRight(strings.TrimSuffix(selector, widget), " -_")
	}
	return selector
}

// fieldKey returns what an object's field says, unless that would only spare
// the value: an element of the class "status" may hold anything.
func (rec *Record) fieldKey(object *frame) hint.Key {
	if key := rec.keyOf(object.field).Key; key.Announces() || key.Context != 0 || key.Action != hint.Screen {
		return key
	}
	return hint.Key{}
}

func isInput(name string) bool { return name == "input" || name == "text" }

// placeInput gives the key of its field to what a browser tool types, and to the value
// that pydantic refused. For a missing field, that value is the parent.
func (rec *Record) placeInput(p *place, object *frame) {
	if field := rec.fieldKey(object); field.Says() && !strings.HasPrefix(object.kind, "missing") {
		field.Action = cmp.Or(p.key.Action, field.Action)
		p.key = field
	}
}

// placeValue gives the "value" member of an object the key that its other members name.
func (rec *Record) placeValue(p *place, object *frame) {
	named := rec.keyOf(object.named).Key
	if !named.Says() {
		named = rec.fieldKey(object)
	}
	if named.Says() {
		named.Action = cmp.Or(p.key.Action, named.Action)
		p.key = named
		return
	}
	// A type or an id may only add to what is found. Most ids are generated, and not worth reading as a key.
	id := object.id
	if !isLabel(id) {
		id = ""
	}
	for _, name := range [...]string{object.kind, object.otherKind, id} {
		key := &rec.keyOf(name).Key
		p.key.Cues, p.key.Hint = p.key.Cues.Union(key.Cues), p.key.Hint|key.Hint&hint.Secret
	}
}
