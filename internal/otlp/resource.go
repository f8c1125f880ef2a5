package otlp

import (
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/xpdata/entity"

	"github.com/scrim/scrim/redactor"
)

// resourceGroup is a ResourceSpans, a ResourceLogs or a ResourceMetrics.
type resourceGroup interface {
	Resource() pcommon.Resource
	SchemaUrl() string
	SetSchemaUrl(string)
}

// scopeGroup is a ScopeSpans, a ScopeLogs or a ScopeMetrics.
type scopeGroup interface {
	Scope() pcommon.InstrumentationScope
	SchemaUrl() string
	SetSchemaUrl(string)
}

// screenResource reports whether the resource had a hit.
func screenResource[G resourceGroup](p *walk, group G, series bool) bool {
	resource, f := group.Resource(), redactor.Field{Series: series}
	p.screen(func() {
		p.attributes(resource.Attributes(), &place{series: series})
		p.identifier("resource.schema_url", f, group.SchemaUrl(), func(s string) { group.SetSchemaUrl(s) })
		for _, ref := range entity.ResourceEntityRefs(resource).All() {
			p.identifier("entity.type", f, ref.Type(), ref.SetType)
			p.identifier("entity.schema_url", f, ref.SchemaUrl(), ref.SetSchemaUrl)
			p.keyList(ref.IdKeys(), series)
			p.keyList(ref.DescriptionKeys(), series)
		}
	})
	p.service = stringAt(resource.Attributes(), "service.name")
	return p.publish(NoRecord)
}

// keyList screens references to attributes as the keys that they are.
func (p *walk) keyList(keys pcommon.StringSlice, series bool) {
	for i, key := range keys.All() {
		if name, _ := p.key(key, series); name != key {
			keys.SetAt(i, name)
		}
	}
}

// screenScope reports whether the scope had a hit.
func screenScope[G scopeGroup](p *walk, group G, series bool) bool {
	scope, f := group.Scope(), redactor.Field{Series: series}
	return p.shared(func() {
		p.identifier("scope.name", f, scope.Name(), scope.SetName)
		// The key tells a four-part version from an IP address.
		version := redactor.Field{Key: "otel.scope.version", Series: series}
		p.identifier("scope.version", version, scope.Version(), scope.SetVersion)
		p.identifier("scope.schema_url", f, group.SchemaUrl(), func(s string) { group.SetSchemaUrl(s) })
		p.attributes(scope.Attributes(), &place{series: series})
	})
}
