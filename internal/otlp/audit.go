package otlp

import (
	"slices"

	"go.opentelemetry.io/collector/pdata/pcommon"
)

// AuditKey is the attribute that lists what was taken out of a span or log record.
const AuditKey = "pii.redacted"

// audit adds the entities of the pending hits to those that AuditKey already lists.
func (p *walk) audit(attributes pcommon.Map) {
	if len(p.hits) == 0 || !p.options.Audit {
		return
	}
	names := p.removedEntities()
	if len(names) == 0 {
		return
	}
	attributes.EnsureCapacity(attributes.Len() + 1) // or it would double
	value, existed := attributes.GetOrPutEmpty(AuditKey)
	if existed {
		names = slices.Concat(names, listedIn(value))
	}
	slices.Sort(names)
	names = slices.Compact(names)
	list := value.SetEmptySlice()
	list.EnsureCapacity(len(names))
	for _, name := range names {
		list.AppendEmpty().SetStr(name)
	}
}

// listedIn returns the entities that an earlier pass left in the audit attribute.
func listedIn(value pcommon.Value) (names []string) {
	if value.Type() == pcommon.ValueTypeSlice {
		for _, earlier := range value.Slice().All() {
			names = append(names, earlier.AsString())
		}
	} else if earlier := value.AsString(); earlier != "" {
		names = append(names, earlier)
	}
	return names
}

// removedEntities names the entities that the pending hits took out, and WITHHELD
// for whatever went without being screened.
func (p *walk) removedEntities() []string {
	names := p.entities[:0]
	add := func(name string) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for i := range p.hits {
		hit := &p.hits[i]
		if hit.Withheld != "" {
			add(withheldEntity)
		}
		if hit.restOf != "" {
			add(hit.restOf)
		}
		for j := range hit.Findings {
			if entity := hit.Findings[j].Entity; !slices.Contains(names, entity) && !p.keeps(entity) {
				names = append(names, entity)
			}
		}
	}
	p.entities = names
	return names
}

func (w *Walker) keeps(entity string) bool {
	operator, own := w.options.Operators[entity]
	if !own && entity != mediaEntity {
		operator = w.options.Operators["DEFAULT"]
	}
	return operator.Type == "keep"
}
