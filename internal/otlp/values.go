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
	// columns names the cells of this array, and rowColumns those of the arrays in it.
	columns, rowColumns []string
	role                redactor.Role
	series              bool // it is part of what identifies a metric series
	skip                bool // `fields` says to leave it alone
	piece               bool // its strings are pieces of stream
	owner               owner
}

func (at *place) field() redactor.Field {
	return redactor.Field{Key: at.key, Role: at.role, Series: at.series}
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

// smallInts has the text of most ints in telemetry: statuses, ports and counts.
var smallInts = func() (texts [1000]string) {
	for i := range texts {
		texts[i] = strconv.Itoa(i)
	}
	return texts
}()

// digits returns an int or a double as text.
func (p *walk) digits(v pcommon.Value) string {
	if n := v.Int(); n > 0 && n < int64(len(smallInts)) {
		return smallInts[n]
	}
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
