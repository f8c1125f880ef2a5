package screening

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile("../../" + path)
	require.NoError(t, err)
	return data
}

// declaredSeries returns the labels of each series, by its name in Prometheus.
func declaredSeries(t *testing.T) map[string][]string {
	series := map[string][]string{}
	for _, path := range []string{"internal/screening/metadata.yaml", "extension/metadata.yaml"} {
		var metadata struct {
			Telemetry struct {
				Metrics map[string]struct {
					Attributes []string
					Histogram  map[string]any
				}
			}
		}
		require.NoError(t, yaml.Unmarshal(read(t, path), &metadata))
		for name, metric := range metadata.Telemetry.Metrics {
			name = "otelcol_" + name
			assert.True(t, strings.Contains(string(read(t, "docs/metrics.md")), "`"+name+"`"), "%s is not in the docs", name)
			labels := slices.Concat(metric.Attributes, []string{"job", "instance"})
			if metric.Histogram == nil {
				series[name] = labels
				continue
			}
			series[name+"_sum"], series[name+"_count"] = labels, labels
			series[name+"_bucket"] = slices.Concat(labels, []string{"le"})
		}
	}
	return series
}

func shippedQueries(t *testing.T) []string {
	type query struct{ Expr string }
	var dashboard struct {
		Panels     []struct{ Targets []query }
		Templating struct {
			List []struct{ Type, Query string }
		}
	}
	require.NoError(t, json.Unmarshal(read(t, "deploy/monitoring/dashboard.json"), &dashboard))
	var alerts struct{ Groups []struct{ Rules []query } }
	require.NoError(t, yaml.Unmarshal(read(t, "deploy/monitoring/alerts.yaml"), &alerts))

	all := alerts.Groups[0].Rules
	for _, panel := range dashboard.Panels {
		all = append(all, panel.Targets...)
	}
	var queries []string
	for _, q := range all {
		queries = append(queries, q.Expr)
	}
	for _, variable := range dashboard.Templating.List {
		if variable.Type == "query" {
			queries = append(queries, variable.Query)
		}
	}
	return queries
}

var (
	seriesName = regexp.MustCompile(`otelcol_\w+`)
	labelUse   = regexp.MustCompile(`by \(([^)]*)\)|(\w+)=~?"`)
)

func TestDashboardAndAlertsNameOnlyWhatExists(t *testing.T) {
	series := declaredSeries(t)
	for _, query := range shippedQueries(t) {
		names := seriesName.FindAllString(query, -1)
		require.NotEmpty(t, names, query)
		for _, name := range names {
			require.Contains(t, series, name, query)
			for _, use := range labelUse.FindAllStringSubmatch(query, -1) {
				assert.Subset(t, series[name], strings.Split(use[1]+use[2], ", "), query)
			}
		}
	}
}
