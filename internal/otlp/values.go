package otlp

import (
	"cmp"
	"math"
	"strconv"
	"unsafe"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/scrim/scrim/redactor"
)

// The names under which media and withheld values are reported, as if they were entities.
const (
	mediaEntity    = "MEDIA"
	withheldEntity = "WITHHELD"
)

// place is where a value stands: what it inherits from the maps around it.
type place struct {
	label  string // what a Hit calls it; "" until the walk is inside an attribute
	key    string // "" for a body or an array's item
	stream *stream
	lane   string // the key whose strings join up, from one chunk of stream to the next
	// mediaType is what the map that holds a bytes value says that it is.
	mediaType string
	role      redactor.Role
	series    bool // it is part of what identifies a metric series
	skip      bool // `fields` says to leave it alone
	piece     bool // its strings are pieces of stream
	owner     owner
}

func (at *place) field() redactor.Field {
	return redactor.Field{Key: at.key, Role: at.role, Series: at.series}
}

// attributes walks a map: the attributes of something, or a map inside a value.
func (p *walk) attributes(m pcommon.Map, outer *place) {
	walked := mapWalk{m: m}
	switch {
	case outer.stream != nil || outer.piece || outer.role != redactor.RoleText || p.options.WithholdContent:
		for key, value := range m.All() {
			p.entry(&walked, key, value, outer)
			walked.index++
		}
	case p.writing:
		p.writeOrdinary(&walked, outer)
	default:
		p.readOrdinary(&walked, outer)
	}
	if walked.edits != nil {
		p.editKeys(m, walked.edits, outer.series)
	}
}

// mapWalk is how far the walk of a map has come.
type mapWalk struct {
	m     pcommon.Map
	index int
	edits keyEdits
}

// readOrdinary takes a shortcut for each string or int under a key that needs no attention, as most are.
func (p *walk) readOrdinary(walked *mapWalk, outer *place) {
	for key, value := range walked.m.All() {
		text, role := value.Str(), redactor.RoleText
		if text == "" && value.Type() == pcommon.ValueTypeInt {
			text, role = p.digits(value), redactor.RoleNumber
		}
		if text != "" && p.rec.AddAttribute(redactor.Field{Key: key, Role: role, Series: outer.series}, text) {
			p.summary.Bytes += len(key) + len(text)
			p.simple.record(true)
		} else {
			p.simple.record(false)
			p.entry(walked, key, value, outer)
		}
	}
}

// writeOrdinary is the second pass of readOrdinary.
func (p *walk) writeOrdinary(walked *mapWalk, outer *place) {
	for key, value := range walked.m.All() {
		switch {
		case !p.simple.next():
			p.entry(walked, key, value, outer)
		case p.rec.Touched(p.nextSlot):
			p.rewriteSimple(key, value, outer)
		default:
			p.nextSlot++
		}
		walked.index++
	}
}

func (p *walk) rewriteSimple(key string, value pcommon.Value, outer *place) {
	p.value(value, &place{label: cmp.Or(outer.label, key), series: outer.series})
}

// entry walks one key of a map and its value.
func (p *walk) entry(walked *mapWalk, key string, value pcommon.Value, outer *place) {
	at := *outer
	name, action := p.key(key, at.series)
	at.key, at.skip, at.label = key, action == redactor.ActionSkip, cmp.Or(at.label, name)
	if p.options.WithholdContent {
		at.role = contentRole(key, value, outer)
	}
	if value.Type() == pcommon.ValueTypeBytes {
		at.mediaType = p.declaredType(walked.m, key)
	}
	if at.stream != nil {
		at.enterChunkKey(action)
	}
	switch {
	case action == redactor.ActionDrop:
		if p.edit() {
			walked.edits.drop(walked.index)
			p.hits = append(p.hits, Hit{Key: at.label, Withheld: redactor.ReasonPolicy})
		}
	case action == redactor.ActionWithhold && value.Type() != pcommon.ValueTypeStr:
		p.withhold(value, &at, redactor.ReasonPolicy)
	default:
		p.value(value, &at)
	}
	if p.writing && name != key {
		walked.edits.rename(walked.index, name)
	}
}

func (p *walk) value(v pcommon.Value, at *place) {
	switch v.Type() {
	case pcommon.ValueTypeStr:
		if sanitized, changed := p.str(v.Str(), at); changed {
			v.SetStr(sanitized)
		}
	case pcommon.ValueTypeInt, pcommon.ValueTypeDouble:
		p.scratchIsOut = p.writing
		p.number(v, at)
	case pcommon.ValueTypeBytes:
		p.scratchIsOut = p.writing
		p.bytes(v, at)
	case pcommon.ValueTypeMap, pcommon.ValueTypeSlice:
		p.nested(v, at)
	case pcommon.ValueTypeBool:
		if at.role == redactor.RoleContent && !at.skip {
			p.withhold(v, at, redactor.ReasonPolicy)
		}
	case pcommon.ValueTypeEmpty:
	}
}

func (p *walk) str(text string, at *place) (string, bool) {
	if at.piece {
		return p.piece(text, at)
	}
	return p.text(at.label, at.field(), text)
}

// digits returns an int or a double as text.
func (p *walk) digits(v pcommon.Value) string {
	start := len(p.scratch)
	switch double := v.Double(); {
	case v.Type() == pcommon.ValueTypeInt:
		p.scratch = strconv.AppendInt(p.scratch, v.Int(), 10)
	case double == math.Trunc(double) && math.Abs(double) < 1e21:
		p.scratch = strconv.AppendFloat(p.scratch, double, 'f', -1, 64)
	default:
		p.scratch = strconv.AppendFloat(p.scratch, double, 'g', -1, 64)
	}
	return asText(p.scratch[start:])
}

// number screens an int or a double as its digits. One that is redacted becomes a string.
func (p *walk) number(v pcommon.Value, at *place) {
	f := at.field()
	if f.Role == redactor.RoleText {
		f.Role = redactor.RoleNumber
	}
	if sanitized, changed := p.text(at.label, f, p.digits(v)); changed {
		if at.series {
			sanitized += "~" + v.Type().String() // or it would merge with the same digits as a string
		}
		v.SetStr(sanitized)
	}
}

// bytes screens a bytes value as far as it is text, unless it is media.
func (p *walk) bytes(v pcommon.Value, at *place) {
	start := len(p.scratch)
	for _, b := range v.Bytes().All() {
		p.scratch = append(p.scratch, b)
	}
	data := p.scratch[start:]
	placeholder, media := redactor.MediaPlaceholder(data, at.mediaType)
	switch {
	case !media:
		if sanitized, changed := p.str(asText(data), at); changed {
			v.SetEmptyBytes().FromRaw([]byte(sanitized))
		}
	case at.skip:
	case !p.options.KeepMedia:
		if p.edit() {
			if at.series {
				placeholder += "~" + p.suffix(v)
			}
			v.SetStr(placeholder)
			found := redactor.Finding{Entity: mediaEntity, End: len(data), Score: 1, Rule: "bytes"}
			p.hits = append(p.hits, Hit{Key: at.label, Original: asText(data), Sanitized: placeholder, Findings: []redactor.Finding{found}})
		}
	case at.role != redactor.RoleText:
		p.withhold(v, at, redactor.ReasonPolicy)
	}
}

// declaredType returns the media type that a message's part gives for its payload.
func (p *walk) declaredType(part pcommon.Map, key string) string {
	const maxPartKeys = 8
	if p.writing {
		return p.mediaTypes.next() // it may have been withheld by now
	}
	declared := ""
	if (key == "data" || key == "content") && part.Len() <= maxPartKeys {
		declared = cmp.Or(stringAt(part, "mime_type"), stringAt(part, "mimeType"), stringAt(part, "media_type"), stringAt(part, "mediaType"))
	}
	return p.mediaTypes.record(declared)
}

// asText views part of the scratch buffer as a string. The buffer is only
// appended to during a record, and is reused only if no text of it was handed out.
func asText(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// nested walks a map or an array, unless it lies deeper than the limit.
func (p *walk) nested(v pcommon.Value, at *place) {
	if !p.enter(at) {
		p.withhold(v, at, redactor.ReasonDepth)
		return
	}
	if v.Type() == pcommon.ValueTypeMap {
		p.foresee(v.Map())
		p.attributes(v.Map(), at)
	} else {
		p.items(v.Slice(), *at)
	}
	if !p.writing {
		p.rec.Leave()
	}
}

// foresee shows the redactor the members that may name a value before them.
func (p *walk) foresee(m pcommon.Map) {
	if p.writing {
		return
	}
	for key, value := range m.All() {
		if text := value.Str(); text != "" {
			p.rec.Foresee(key, text)
		}
	}
}

func (p *walk) enter(at *place) bool {
	if p.writing {
		return p.entered.next()
	}
	return p.entered.record(p.rec.Enter(at.field()))
}

func (p *walk) items(items pcommon.Slice, at place) {
	if at.stream == nil && namesChunks(at.key) && items.Len() > 0 && items.At(0).Type() == pcommon.ValueTypeStr {
		at.stream, at.piece = &stream{name: p.newStreamName()}, true
	}
	at.key = ""
	for _, item := range items.All() {
		p.value(item, &at)
	}
}

// withhold replaces a value of any type without reading it.
func (p *walk) withhold(v pcommon.Value, at *place, reason redactor.Reason) {
	if !p.edit() {
		return
	}
	placeholder := redactor.Withheld
	if at.series {
		placeholder = withheldAs(p.suffix(v))
	}
	v.SetStr(placeholder)
	p.hits = append(p.hits, Hit{Key: at.label, Sanitized: placeholder, Withheld: reason})
}
