package connector

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/connector/connectortest"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/pipeline"
	"go.yaml.in/yaml/v3"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/scrim/scrim/connector/internal/metadata"
)

const (
	email     = "ines.marlow@example.com"
	bothLanes = "sanitized: [traces/out, logs/out, metrics/out]\nraw: [traces/raw, logs/raw, metrics/raw]\n"
)

var (
	ctx = context.Background()
	set = connectortest.NewNopSettings(metadata.Type)
)

func load(t *testing.T, settings string) component.Config {
	t.Helper()
	var raw map[string]any
	require.NoError(t, yaml.Unmarshal([]byte(settings), &raw))
	cfg := NewFactory().CreateDefaultConfig()
	require.NoError(t, confmap.NewFromStringMap(raw).Unmarshal(cfg))
	return cfg
}

func routes[C any](signal pipeline.Signal, out, raw C) map[pipeline.ID]C {
	return map[pipeline.ID]C{pipeline.NewIDWithName(signal, "out"): out, pipeline.NewIDWithName(signal, "raw"): raw}
}

func newTraces(t *testing.T, settings string, out, raw consumer.Traces) (connector.Traces, error) {
	return NewFactory().CreateTracesToTraces(ctx, set, load(t, settings), connector.NewTracesRouter(routes(pipeline.SignalTraces, out, raw)))
}

func spans(names ...string) ptrace.Traces {
	td := ptrace.NewTraces()
	for _, name := range names {
		span := td.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans().AppendEmpty()
		span.SetName(name)
		span.SetSpanID(pcommon.SpanID{byte(len(name))})
	}
	return td
}

func firstSpan(td ptrace.Traces) ptrace.Span {
	return td.ResourceSpans().At(0).ScopeSpans().At(0).Spans().At(0)
}

func TestRawLaneGetsTheOriginals(t *testing.T) {
	for mode, want := range map[string]ptrace.Traces{"flagged": spans(email), "all": spans(email, "clean")} {
		out, raw := new(consumertest.TracesSink), new(consumertest.TracesSink)
		c, err := newTraces(t, bothLanes+"raw_records: "+mode, out, raw)
		require.NoError(t, err)
		require.False(t, c.Capabilities().MutatesData)
		input := spans(email, "clean")
		input.MarkReadOnly()

		require.NoError(t, c.ConsumeTraces(ctx, input))

		sanitized := firstSpan(out.AllTraces()[0])
		assert.Equal(t, 2, out.SpanCount())
		assert.Equal(t, "<EMAIL_ADDRESS>", sanitized.Name())
		assert.Equal(t, firstSpan(want).SpanID(), sanitized.SpanID())
		sanitized.SetName("changed in the other lane")
		wantJSON, _ := new(ptrace.JSONMarshaler).MarshalTraces(want)
		gotJSON, _ := new(ptrace.JSONMarshaler).MarshalTraces(raw.AllTraces()[0])
		assert.Equal(t, string(wantJSON), string(gotJSON), mode)
	}
}

func TestCleanBatchSkipsTheRawLane(t *testing.T) {
	out := new(consumertest.TracesSink)
	c, err := newTraces(t, bothLanes, out, consumertest.NewErr(errors.New("called")))
	require.NoError(t, err)
	require.NoError(t, c.ConsumeTraces(ctx, spans("clean")))
	assert.Equal(t, 1, out.SpanCount())
}

func TestWithoutARawLane(t *testing.T) {
	a, b := new(consumertest.TracesSink), new(consumertest.TracesSink)
	c, err := newTraces(t, "sanitized: [traces/out, traces/raw]", a, b)
	require.NoError(t, err)
	require.True(t, c.Capabilities().MutatesData)
	require.NoError(t, c.ConsumeTraces(ctx, spans(email)))
	assert.Equal(t, "<EMAIL_ADDRESS>", firstSpan(a.AllTraces()[0]).Name())
	assert.Equal(t, "<EMAIL_ADDRESS>", firstSpan(b.AllTraces()[0]).Name())
}

func TestLogs(t *testing.T) {
	out, raw := new(consumertest.LogsSink), new(consumertest.LogsSink)
	router := connector.NewLogsRouter(routes[consumer.Logs](pipeline.SignalLogs, out, raw))
	c, err := NewFactory().CreateLogsToLogs(ctx, set, load(t, bothLanes), router)
	require.NoError(t, err)
	ld := plog.NewLogs()
	records := ld.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords()
	records.AppendEmpty().Body().SetStr("clean")
	records.AppendEmpty().Body().SetStr(email)

	require.NoError(t, c.ConsumeLogs(ctx, ld))

	body := func(sink *consumertest.LogsSink, i int) string {
		return sink.AllLogs()[0].ResourceLogs().At(0).ScopeLogs().At(0).LogRecords().At(i).Body().Str()
	}
	assert.Equal(t, "<EMAIL_ADDRESS>", body(out, 1))
	assert.Equal(t, 1, raw.LogRecordCount())
	assert.Equal(t, email, body(raw, 0))
}

func TestMetrics(t *testing.T) {
	out, raw := new(consumertest.MetricsSink), new(consumertest.MetricsSink)
	router := connector.NewMetricsRouter(routes[consumer.Metrics](pipeline.SignalMetrics, out, raw))
	c, err := NewFactory().CreateMetricsToMetrics(ctx, set, load(t, bothLanes), router)
	require.NoError(t, err)
	md := pmetric.NewMetrics()
	list := md.ResourceMetrics().AppendEmpty().ScopeMetrics().AppendEmpty().Metrics()
	for _, user := range []string{"anonymous", email} {
		list.AppendEmpty().SetEmptyGauge().DataPoints().AppendEmpty().Attributes().PutStr("u", user)
		list.AppendEmpty().SetEmptySum().DataPoints().AppendEmpty().Attributes().PutStr("u", user)
		list.AppendEmpty().SetEmptyHistogram().DataPoints().AppendEmpty().Attributes().PutStr("u", user)
		list.AppendEmpty().SetEmptyExponentialHistogram().DataPoints().AppendEmpty().Attributes().PutStr("u", user)
		list.AppendEmpty().SetEmptySummary().DataPoints().AppendEmpty().Attributes().PutStr("u", user)
	}

	require.NoError(t, c.ConsumeMetrics(ctx, md))

	sanitized, _ := new(pmetric.JSONMarshaler).MarshalMetrics(out.AllMetrics()[0])
	originals, _ := new(pmetric.JSONMarshaler).MarshalMetrics(raw.AllMetrics()[0])
	assert.Equal(t, 10, out.DataPointCount())
	assert.NotContains(t, string(sanitized), email)
	assert.Equal(t, 5, raw.AllMetrics()[0].MetricCount())
	assert.NotContains(t, string(originals), "anonymous")
}

func TestLaneErrors(t *testing.T) {
	retryable := consumererror.NewTraces(errors.New("refused "+email), spans(email))
	permanent := consumererror.NewPermanent(errors.New("bad data"))
	for name, c := range map[string]struct {
		out, raw  error
		permanent bool
	}{
		"raw":                 {raw: retryable},
		"raw, permanent":      {raw: permanent, permanent: true},
		"sanitized":           {out: consumererror.NewTraces(errors.New("down"), spans("x"))},
		"one may yet succeed": {out: permanent, raw: retryable},
		"so may the other":    {out: errors.New("down"), raw: permanent},
		"both permanent":      {out: permanent, raw: permanent, permanent: true},
	} {
		t.Run(name, func(t *testing.T) {
			calls := 0
			lane := func(err error) consumer.Traces {
				next, _ := consumer.NewTraces(func(context.Context, ptrace.Traces) error { calls++; return err })
				return next
			}
			split, err := newTraces(t, bothLanes, lane(c.out), lane(c.raw))
			require.NoError(t, err)

			err = split.ConsumeTraces(ctx, spans(email))

			require.Error(t, err)
			assert.Equal(t, 2, calls)
			assert.Equal(t, c.permanent, consumererror.IsPermanent(err))
			assert.NotContains(t, err.Error(), email)
			assert.NotErrorAs(t, err, &consumererror.Traces{}, "the error carries no data")
		})
	}
}

func TestRawLaneErrorKeepsItsCodeAndDelay(t *testing.T) {
	throttled, err := status.New(codes.ResourceExhausted, email).WithDetails(
		&errdetails.RetryInfo{RetryDelay: durationpb.New(time.Second)}, &errdetails.DebugInfo{Detail: email})
	require.NoError(t, err)

	got := status.Convert(laneError(nil, throttled.Err()))

	assert.Equal(t, codes.ResourceExhausted, got.Code())
	assert.NotContains(t, got.Message(), email)
	require.Len(t, got.Details(), 1)
	assert.Equal(t, time.Second, got.Details()[0].(*errdetails.RetryInfo).GetRetryDelay().AsDuration())
}

func TestRefusedConfigs(t *testing.T) {
	for settings, want := range map[string]string{
		"raw: [traces/raw]":                          `"sanitized" must name`,
		"{sanitized: [traces/a], raw: [traces/a]}":   `"traces/a" is named more than once`,
		bothLanes + "raw_records: some":              `"raw_records" must be flagged or all, not "some"`,
		bothLanes + "media: drop":                    `"media"`,
		bothLanes + "unscreened_pipelines: [traces]": `needs Scrim's converter`,
	} {
		assert.ErrorContains(t, confmap.Validate(load(t, settings)), want)
	}
	for settings, want := range map[string]string{
		"sanitized: [traces/out]":                                `"traces/raw" receives from this connector but is in neither`,
		"{sanitized: [logs/out], raw: [traces/out, traces/raw]}": `"sanitized" names no traces pipeline`,
		"{sanitized: [traces/out], raw: [traces/raw, traces/x]}": `"traces/x"`,
	} {
		_, err := newTraces(t, settings, consumertest.NewNop(), consumertest.NewNop())
		assert.ErrorContains(t, err, want)
	}
	unknown := confmap.NewFromStringMap(map[string]any{"sanitised": []any{"traces"}})
	assert.ErrorContains(t, unknown.Unmarshal(NewFactory().CreateDefaultConfig()), "sanitised")
}
