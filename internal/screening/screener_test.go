package screening

import (
	"context"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pipeline"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.opentelemetry.io/otel/sdk/metric/metricdata/metricdatatest"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/scrim/scrim/config"
	"github.com/scrim/scrim/internal/screening/internal/metadatatest"
)

var id = component.MustNewID("pii_redaction")

func TestMetrics(t *testing.T) {
	ctx, telemetry := context.Background(), componenttest.NewTelemetry()
	t.Cleanup(func() { assert.NoError(t, telemetry.Shutdown(ctx)) })
	settings := config.Settings{Limits: config.Limits{MaxValueBytes: new(30)}}
	s, err := New(settings, id, telemetry.NewTelemetrySettings(), pipeline.SignalLogs)
	require.NoError(t, err)
	ld := plog.NewLogs()
	records := ld.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords()
	records.AppendEmpty().Body().SetStr("a@example.com, b@example.com")
	records.AppendEmpty().Body().SetStr("a line of more than thirty bytes")

	s.Logs(ctx, ld)

	point := func(value int64, more ...attribute.KeyValue) []metricdata.DataPoint[int64] {
		more = append(more, attribute.String("component", "pii_redaction"), attribute.String("signal", "logs"))
		return []metricdata.DataPoint[int64]{{Value: value, Attributes: attribute.NewSet(more...)}}
	}
	anyTime := metricdatatest.IgnoreTimestamp()
	metadatatest.AssertEqualPiiFindings(t, telemetry, point(2, attribute.String("entity", "EMAIL_ADDRESS")), anyTime)
	metadatatest.AssertEqualPiiWithheldValues(t, telemetry, point(1, attribute.String("reason", "size")), anyTime)
	metadatatest.AssertEqualPiiScreenedBytes(t, telemetry, point(28+32), anyTime)
	duration, err := telemetry.GetMetric("otelcol_pii_screening_duration")
	require.NoError(t, err)
	assert.EqualValues(t, 1, duration.Data.(metricdata.Histogram[float64]).DataPoints[0].Count)
}

func TestMissingHashKeyIsLoggedOnceAndOnlyForMetrics(t *testing.T) {
	ownKeyNotice = sync.Once{}
	core, logs := observer.New(zap.DebugLevel)
	set := componenttest.NewNopTelemetrySettings()
	set.Logger = zap.New(core)
	start := func(settings config.Settings, signal pipeline.Signal) {
		s, err := New(settings, id, set, signal)
		require.NoError(t, err)
		require.NoError(t, s.Start(context.Background(), componenttest.NewNopHost()))
	}

	start(config.Settings{}, pipeline.SignalTraces)
	start(config.Settings{HashKey: "aaaaaaaaaaaaaaaabbbbbbbbbbbbbbbb"}, pipeline.SignalMetrics)
	assert.Zero(t, logs.Len())
	start(config.Settings{}, pipeline.SignalMetrics)
	start(config.Settings{}, pipeline.SignalMetrics)
	assert.Equal(t, 1, logs.FilterMessageSnippet("hash_key").Len())
}
