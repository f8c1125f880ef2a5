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
	value, _ := attributes.GetOrPutEmpty(AuditKey)
	if value.Type() == pcommon.ValueTypeSlice {
		for _, earlier := range value.Slice().All() {
			names = append(names, earlier.AsString())
		}
	} else if earlier := value.AsString(); earlier != "" {
		names = append(names, earlier)
	}
	slices.Sort(names)
	list := value.SetEmptySlice()
	for _, name := range slices.Compact(names) {
		list.AppendEmpty().SetStr(name)
	}
}

// removedEntities names the entities that the pending hits took out, and WITHHELD
// for whatever went without being screened.
func (p *walk) removedEntities() []string {
	var names []string
	add := func(name string) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, hit := range p.hits {
		if hit.Withheld != "" {
			add(withheldEntity)
		}
		if hit.restOf != "" {
			add(hit.restOf)
		}
		for _, finding := range hit.Findings {
			if !p.keeps(finding.Entity) {
				add(finding.Entity)
			}
		}
	}
	return names
}

func (w *Walker) keeps(entity string) bool {
	operator, own := w.options.Operators[entity]
	if !own && entity != mediaEntity {
		operator = w.options.Operators["DEFAULT"]
	}
	return operator.Type == "keep"
}
