package e2e

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/e2e/internal/rig"
	"github.com/scrim/scrim/internal/leaktest"
)

func fromJSON(t *testing.T, c leaktest.Case) rig.Request {
	request, err := rig.FromJSON(c.Signal, c.Request)
	require.NoError(t, err)
	return request
}

func assertSanitized(t *testing.T, c leaktest.Case, exported rig.Request) {
	t.Helper()
	output, err := exported.JSON()
	require.NoError(t, err)
	assert.Empty(t, c.Check(output), c.Name)
}

// assertTellsNothing stops the collector and looks for planted values in its metrics and its log.
func assertTellsNothing(t *testing.T, collector *rig.Collector, at ports, cases []leaktest.Case) {
	t.Helper()
	metrics := at.ownMetrics(t)
	assert.Contains(t, metrics, `entity="EMAIL_ADDRESS"`, "Scrim's own metrics are missing")
	require.NoError(t, collector.End(syscall.SIGTERM))
	assert.Contains(t, collector.Log(), "\tdebug\t")

	told := leaktest.Readable(metrics + collector.Log())
	for _, c := range cases {
		for _, planted := range c.Gone {
			assert.False(t, planted.In(told), "%q is in the collector's log or metrics", planted.Value)
		}
	}
}

// metricCase has a planted value in a resource and in a data point. The captures hold no metrics.
var metricCase = leaktest.Case{
	Name: "metrics", Signal: "metrics",
	Request: []byte(`{"resourceMetrics":[{"resource":{"attributes":[{"key":"owner","value":{"stringValue":"ops.lead@planted-mail.example"}}]},
		"scopeMetrics":[{"metrics":[{"name":"app.logins","sum":{"aggregationTemporality":2,"dataPoints":[
		{"asInt":"3","timeUnixNano":"1700000000000000000","attributes":[{"key":"user","value":{"stringValue":"jo.visitor@planted-mail.example"}}]}]}}]}]}]}`),
	Gone: []leaktest.Planted{{Value: "ops.lead@planted-mail.example"}, {Value: "jo.visitor@planted-mail.example"}},
	Kept: []string{"app.logins"},
}

func captures(t *testing.T) []leaktest.Case {
	return append(leaktest.Captures(t, "../testdata"), metricCase)
}

func TestCaptures(t *testing.T) {
	t.Parallel()
	var inbox rig.Inbox
	at, cases := newPorts(), captures(t)
	collector := start(t, at.config(screenAll(newBackend(t, inbox.Add)), debugLog))

	for _, c := range slices.Concat(cases, leaktest.Reported(t, "../testdata")) {
		require.NoError(t, rig.Post(at.http, c.Signal, "application/json", c.Request))
		exported := only(t, &inbox)
		assertSanitized(t, c, exported)

		require.NoError(t, fromJSON(t, c).SendHTTP(at.http))
		assert.True(t, assert.ObjectsAreEqual(exported, only(t, &inbox)), "%s: protobuf and JSON give different results", c.Name)
		require.NoError(t, fromJSON(t, c).SendGRPC(at.grpc))
		assert.True(t, assert.ObjectsAreEqual(exported, only(t, &inbox)), "%s: gRPC and HTTP give different results", c.Name)
	}
	assertTellsNothing(t, collector, at, cases)
}

func TestRawLaneKeepsTheCapturesByteForByte(t *testing.T) {
	t.Parallel()
	l, cases := startLanes(t, "yaml:connectors::pii_split::raw_records: all"), captures(t)
	for _, c := range cases {
		request := fromJSON(t, c)
		require.NoError(t, request.SendGRPC(l.grpc))
		assertSanitized(t, c, only(t, &l.sanitized))
		assert.True(t, assert.ObjectsAreEqual(request, only(t, &l.raw)), "%s: the raw lane differs from what was sent", c.Name)
	}
	assertTellsNothing(t, l.collector, l.ports, cases)
}

func TestBadValuesCostOnlyThemselves(t *testing.T) {
	t.Parallel()
	var inbox rig.Inbox
	at := newPorts()
	start(t, at.config(screenAll(newBackend(t, inbox.Add)), "yaml:processors::pii_redaction::limits::max_value_bytes: 1000"))

	const email, depth = "jo@" + plantedDomain, 200
	text := func(s string) string { return `{"stringValue":"` + s + `"}` }
	bodies := []struct{ sent, want string }{
		{text(strings.Repeat("long ", 300) + email), "<WITHHELD>"},
		{strings.Repeat(`{"arrayValue":{"values":[`, depth) + text(email) + strings.Repeat(`]}}`, depth), "<WITHHELD>"},
		{text(`{\"cut\": [\"` + email), `{"cut": ["<EMAIL_ADDRESS>`},
		{text("\xff\xfe " + email + " \xc3"), "\xff\xfe <EMAIL_ADDRESS> \xc3"},
	}
	for i, body := range bodies {
		request := fmt.Sprintf(`{"resourceLogs":[{"scopeLogs":[{"logRecords":[{"body":%s},{"body":%s}]}]}]}`, body.sent, text("its neighbour"))
		require.NoError(t, rig.Post(at.http, "logs", "application/json", []byte(request)), i)
		exported := only(t, &inbox).Proto
		assert.False(t, holdsPlanted(exported), i)
		assert.Contains(t, string(exported), body.want, i)
		assert.Contains(t, string(exported), "its neighbour", i)
	}
}

func TestSeriesKeepTheirNamesOverAReload(t *testing.T) {
	t.Parallel()
	var inbox rig.Inbox
	at := newPorts()
	collector := start(t, at.config(screenAll(newBackend(t, inbox.Add))))

	require.NoError(t, fromJSON(t, metricCase).SendHTTP(at.http))
	before := only(t, &inbox)
	assert.Regexp(t, `<EMAIL_ADDRESS_[0-9a-f]{16}>`, string(before.Proto))
	require.NoError(t, collector.Reload())
	require.NoError(t, fromJSON(t, metricCase).SendGRPC(at.grpc))
	assert.Equal(t, before, only(t, &inbox))
	assert.Equal(t, 1, strings.Count(collector.Log(), "No hash_key is set"))
}
