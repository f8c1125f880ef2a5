package otlp

import (
	"strconv"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/xpdata"
	"go.opentelemetry.io/collector/pdata/xpdata/xhash"

	"github.com/scrim/scrim/redactor"
)

// SeriesKey is the attribute that stands in for those dropped from a metric
// series, so that series which differed only in them still differ.
const SeriesKey = "pii.series"

// keyEdits holds what is to happen to the entries of one map, by position,
// because a key may be repeated.
type keyEdits map[int]keyEdit

type keyEdit struct {
	dropped bool
	name    string
}

func (e *keyEdits) drop(index int) { e.set(index, keyEdit{dropped: true}) }

func (e *keyEdits) rename(index int, name string) {
	if !(*e)[index].dropped {
		e.set(index, keyEdit{name: name})
	}
}

func (e *keyEdits) set(index int, edit keyEdit) {
	if *e == nil {
		*e = keyEdits{}
	}
	(*e)[index] = edit
}

// editKeys rebuilds m in the same order. pcommon.Map cannot rename a key, and its
// Put methods would merge repeated keys and take quadratic time.
func (p *walk) editKeys(m pcommon.Map, edits keyEdits, series bool) {
	names := newNamer(m, edits)
	var kept, dropped xpdata.MapBuilder
	kept.EnsureCapacity(m.Len())
	index, anyDropped := 0, false
	for key, value := range m.All() {
		edit, edited := edits[index]
		index++
		switch {
		case edit.dropped:
			anyDropped = true
			value.MoveTo(dropped.AppendEmpty(key))
		case edited:
			value.MoveTo(kept.AppendEmpty(names.unique(key, edit.name)))
		default:
			value.MoveTo(kept.AppendEmpty(key))
		}
	}
	kept.UnsafeIntoMap(m)
	if series && anyDropped {
		standIn, _ := m.GetOrPutEmpty(SeriesKey)
		standIn.MoveTo(dropped.AppendEmpty(SeriesKey)) // what an earlier pass dropped
		dropped.UnsafeIntoMap(standIn.SetEmptyMap())
		standIn.SetStr(withheldAs(p.suffix(standIn)))
	}
}

// namer keeps the keys of one map distinct if they were distinct before.
type namer struct {
	taken   map[string]bool
	given   map[string]string // by original key
	ordinal map[string]int    // the last one tried, by new name
}

func newNamer(m pcommon.Map, edits keyEdits) namer {
	n := namer{taken: make(map[string]bool, m.Len()), given: map[string]string{}, ordinal: map[string]int{}}
	index := 0
	for key := range m.All() {
		if _, edited := edits[index]; !edited {
			n.taken[key] = true
		}
		index++
	}
	return n
}

// unique returns name, or else name_2, name_3 and so on.
func (n namer) unique(original, name string) string {
	if given, ok := n.given[original]; ok {
		return given
	}
	free := name
	for n.taken[free] {
		n.ordinal[name] = max(n.ordinal[name], 1) + 1
		free = name + "_" + strconv.Itoa(n.ordinal[name])
	}
	n.taken[free], n.given[original] = true, free
	return free
}

// suffix is the redactor's series suffix for a value of any type. The order of a
// map's keys does not matter, as it does not to a series.
func (p *walk) suffix(v pcommon.Value) string {
	digest := xhash.ValueHash(v)
	return p.redactor.SeriesSuffix(string(digest[:]))
}

func withheldAs(suffix string) string {
	return strings.TrimSuffix(redactor.Withheld, ">") + "_" + suffix + ">"
}
