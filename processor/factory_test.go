package processor

import (
	"context"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/processor/processortest"

	"github.com/scrim/scrim/config"
	"github.com/scrim/scrim/internal/leaktest"
	"github.com/scrim/scrim/processor/internal/metadata"
)

const testdata = "../testdata"

func load(t *testing.T, settings map[string]any) component.Config {
	t.Helper()
	cfg := NewFactory().CreateDefaultConfig()
	require.NoError(t, confmap.NewFromStringMap(settings).Unmarshal(cfg))
	return cfg
}

// start returns a function that sends OTLP/JSON through a processor and returns what came out.
func start(t *testing.T, settings map[string]any) func(signal string, request []byte) []byte {
	t.Helper()
	ctx, set, cfg := context.Background(), processortest.NewNopSettings(metadata.Type), load(t, settings)
	traces, err := NewFactory().CreateTraces(ctx, set, cfg, consumertest.NewNop())
	require.NoError(t, err)
	logs, err := NewFactory().CreateLogs(ctx, set, cfg, consumertest.NewNop())
	require.NoError(t, err)

	return func(signal string, request []byte) []byte {
		if signal == "traces" {
			td, err := new(ptrace.JSONUnmarshaler).UnmarshalTraces(request)
			assert.NoError(t, err)
			assert.NoError(t, traces.ConsumeTraces(ctx, td))
			output, err := new(ptrace.JSONMarshaler).MarshalTraces(td)
			assert.NoError(t, err)
			return output
		}
		ld, err := new(plog.JSONUnmarshaler).UnmarshalLogs(request)
		assert.NoError(t, err)
		assert.NoError(t, logs.ConsumeLogs(ctx, ld))
		output, err := new(plog.JSONMarshaler).MarshalLogs(ld)
		assert.NoError(t, err)
		return output
	}
}

func TestCapturesAndReportedCases(t *testing.T) {
	screen := start(t, nil)
	for _, c := range leaktest.All(t, testdata) {
		t.Run(c.Name, func(t *testing.T) {
			assert.Empty(t, c.Check(screen(c.Signal, c.Request)))
		})
	}
}

func TestSecondPassChangesNothingForPatterns(t *testing.T) {
	screen := start(t, map[string]any{"exclude_entities": []any{"PERSON"}})
	for _, c := range leaktest.All(t, testdata) {
		once := screen(c.Signal, c.Request)
		assert.True(t, string(once) == string(screen(c.Signal, once)), c.Name)
	}
}

func TestConcurrentBatchesGiveTheSameOutput(t *testing.T) {
	screen := start(t, nil)
	var wg sync.WaitGroup
	for _, c := range leaktest.Captures(t, testdata) {
		want := string(screen(c.Signal, c.Request))
		for range 2 {
			wg.Go(func() { assert.True(t, want == string(screen(c.Signal, c.Request)), c.Name) })
		}
	}
	wg.Wait()
}

func TestWithholdingContentOfCaptures(t *testing.T) {
	// Words of the scripted prompts, answers and tool data, which no detector finds.
	content := []string{
		"Northwind", "Acme Outfitters", "Regulation E", "Blue Harbor", "water tank", "espresso", "budgeting app",
		"Sorry to he", "confirm your identity", "two business days",
	}
	screen := start(t, map[string]any{"message_content": "withhold"})
	for _, c := range leaktest.Captures(t, testdata) {
		t.Run(c.Name, func(t *testing.T) {
			output := screen(c.Signal, c.Request)
			before, after := leaktest.Readable(string(c.Request)), leaktest.Readable(string(output))
			assert.Empty(t, c.Broken(output))
			for _, planted := range c.Gone {
				assert.False(t, planted.In(after), "leaked %q", planted.Value)
			}
			for _, words := range content {
				assert.False(t, strings.Contains(after, words), "content %q", words)
			}
			for _, kept := range c.Kept {
				structure := strings.HasPrefix(kept, "call_") || strings.HasPrefix(kept, "chatcmpl-") ||
					strings.Contains(" get_account open_dispute lookup_customer issue_refund ", " "+kept+" ")
				if structure && strings.Contains(before, kept) {
					assert.True(t, strings.Contains(after, kept), "lost %q", kept)
				}
			}
		})
	}
}

func TestBadSettingFailsValidationOnce(t *testing.T) {
	err := confmap.Validate(load(t, map[string]any{"entities": []any{"EMAIL"}}))
	assert.NotContains(t, err.Error(), "settings")
	require.Error(t, err)
	assert.Equal(t, 1, strings.Count(err.Error(), `"EMAIL"`), err)
}

// The mark cannot be undone, so the answer without it is taken before any test runs.
var unmarked = (&Config{Settings: config.Inline{UnscreenedPipelines: []string{"metrics/host"}}}).Validate()

func TestUnscreenedPipelinesNeedTheConverter(t *testing.T) {
	require.ErrorContains(t, unmarked, `"unscreened_pipelines" needs Scrim's converter`)
	config.MarkGraphChecked()
	assert.NoError(t, confmap.Validate(load(t, map[string]any{"unscreened_pipelines": []any{"metrics/host"}})))
}
