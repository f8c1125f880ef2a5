package otlp

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/pdata/xpdata"
)

const httpAttributes = `{
	http.request.method: GET, http.route: "/api/orders/{id}", url.path: /api/orders/%d, url.scheme: https,
	server.address: shop.internal, server.port: 8443, network.protocol.version: "1.1", network.peer.address: 10.0.3.17,
	http.response.status_code: 200, http.response.body.size: %d, cache.hit: true, sample.rate: 0.25}`

func httpSpans(tb testing.TB, n int) ptrace.Traces {
	td, first := newSpan()
	first.Events().AppendEmpty().Attributes().PutEmptyMap("m").PutEmptySlice("s").AppendEmpty().SetEmptyBytes().Append('o', 'k')
	first.TraceState().FromRaw("ot=th:8")
	td.ResourceSpans().At(0).Resource().Attributes().PutStr("service.name", "shop")
	for i := range n {
		span := td.ResourceSpans().At(0).ScopeSpans().At(0).Spans().AppendEmpty()
		span.SetName("GET /api/orders/{id}")
		fill(tb, span.Attributes(), fmt.Sprintf(httpAttributes, 1000+i, 37*i))
	}
	return td
}

func TestCleanDataIsNotWrittenToAndAllocatesNothing(t *testing.T) {
	w := newWalker(t, "")
	td := httpSpans(t, 10)
	ld, records := newLogs()
	records.AppendEmpty().Body().SetStr("cache warmed in 12 ms")
	md, points := newPoints()
	points.AppendEmpty().Attributes().PutStr("http.route", "/health")
	td.MarkReadOnly() // a write would panic
	ld.MarkReadOnly()
	md.MarkReadOnly()

	// The least of several runs, because the race detector makes sync.Pool forget at random.
	for _, screen := range []func(){func() { w.Traces(td, nil) }, func() { w.Logs(ld, nil) }, func() { w.Metrics(md, nil) }} {
		least := 1.0
		for try := 0; try < 500 && least > 0; try++ {
			least = min(least, testing.AllocsPerRun(1, screen))
		}
		assert.Zero(t, least)
	}
}

func BenchmarkHTTPSpans(b *testing.B) {
	const spans, attributes = 200, 12
	w, td := newWalker(b, ""), httpSpans(b, spans)
	b.ReportAllocs()
	for b.Loop() {
		w.Traces(td, nil)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*spans*attributes), "ns/attribute")
}

func BenchmarkCollidingKeys(b *testing.B) {
	for _, n := range []int{1_000, 10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			w := newWalker(b, "")
			for b.Loop() {
				td, span := newSpan()
				var keys xpdata.MapBuilder
				for i := range n {
					keys.AppendEmpty(fmt.Sprintf("user%d@example.com", i))
				}
				keys.UnsafeIntoMap(span.Attributes())
				w.Traces(td, nil)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/key")
		})
	}
}
