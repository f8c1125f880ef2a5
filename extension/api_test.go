package extension

import (
	"context"
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.yaml.in/yaml/v3"
)

func load(t *testing.T, settings string) (*Config, error) {
	var raw map[string]any
	require.NoError(t, yaml.Unmarshal([]byte(settings), &raw))
	cfg := defaultConfig().(*Config)
	if err := confmap.NewFromStringMap(raw).Unmarshal(cfg); err != nil {
		return nil, err
	}
	return cfg, confmap.Validate(cfg)
}

type server struct {
	*api
	url     string
	metrics *componenttest.Telemetry
}

func start(t *testing.T, settings string) server {
	cfg, err := load(t, settings)
	require.NoError(t, err)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	cfg.Server.NetAddr.Endpoint = free.Addr().String()
	require.NoError(t, free.Close())

	telemetry := componenttest.NewTelemetry()
	a, err := newAPI(*cfg, telemetry.NewTelemetrySettings())
	require.NoError(t, err)
	require.NoError(t, a.Start(t.Context(), componenttest.NewNopHost()))
	t.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		require.NoError(t, a.Shutdown(context.Background()))
		require.NoError(t, telemetry.Shutdown(context.Background()))
	})
	return server{a, "http://" + cfg.Server.NetAddr.Endpoint, telemetry}
}

// dial returns the connection, if one was made, and the status of the handshake.
func (s server) dial(t *testing.T, options *websocket.DialOptions) (*websocket.Conn, int) {
	conn, response, err := websocket.Dial(t.Context(), s.url+"/v1/turn", options)
	require.NotNil(t, response, "%v", err)
	if conn != nil {
		t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return conn, response.StatusCode
}

func ask(t *testing.T, conn *websocket.Conn, request string) string {
	require.NoError(t, conn.Write(t.Context(), websocket.MessageText, []byte(request)))
	_, reply, err := conn.Read(t.Context())
	require.NoError(t, err)
	return string(reply)
}

func TestATurn(t *testing.T) {
	s := start(t, `guard: {tools: {trusted: [send], rules: [{tool: refund, deny: args.amount > 100, message: Too much.}]}}`)
	conn, _ := s.dial(t, nil)
	const call = `{"id":2,"op":"tool_call","tool":"send","args":{"to":"<EMAIL_ADDRESS_1>"}}`
	for _, step := range [][2]string{
		{`{"id":1,"op":"prompt","messages":[{"role":"user","text":"kim@example.com \ud83d"}]}`, `{"id":1,"texts":["<EMAIL_ADDRESS_1> \ufffd"]}`},
		{call, `{"id":2,"args":{"to":"kim@example.com"}}`},
		{`{"id":3,"op":"tool_call","tool":"refund","args":{"amount":101}}`, `{"id":3,"refused":"Too much."}`},
		{`{"id":4,"op":"chunk","stream":1,"channel":"text","text":"to kim@exa"}`, `{"id":4,"text":"","mode":"buffered"}`},
		{`{"id":5,"op":"chunk","stream":1,"text":"mple.com","last":true}`, `{"id":5,"text":"to <EMAIL_ADDRESS_1>","mode":"buffered"}`},
		{`{"id":6,"op":"release","channel":"kim@example.com"}`, `{"id":6,"error":"unknown channel"}`},
		{`{"id":7,"op":"media","mime_type":"image/png","size":5}`, `{"id":7,"text":"<MEDIA image/png 5 bytes>"}`},
	} {
		require.JSONEq(t, step[1], ask(t, conn, step[0]))
	}
	require.NotContains(t, ask(t, conn, `{"id":8,"kim@example.com":1}`), "kim")

	other, _ := s.dial(t, nil)
	require.Contains(t, ask(t, other, call), `"refused"`, "each connection has its own vault")
	require.Contains(t, ask(t, conn, `{"id":9,"op":"end"}`), `"verdict":"redacted"`)
	_, _, err := conn.Read(t.Context())
	require.Equal(t, websocket.StatusNormalClosure, websocket.CloseStatus(err))
}

func TestMetrics(t *testing.T) {
	// Nothing listens on the checker's port.
	s := start(t, `guard:
  checkers: [{model_armor: {template: projects/p/locations/l/templates/t, endpoint: "http://127.0.0.1:1", token: test}}]`)
	conn, _ := s.dial(t, nil)
	ask(t, conn, `{"op":"release","channel":"error","text":"Busy"}`)
	require.Contains(t, ask(t, conn, `{"op":"release","channel":"text","text":"Hello"}`), `"cause":"checker_failure"`)
	ask(t, conn, `{"op":"end"}`)
	require.NoError(t, conn.CloseNow())

	for _, name := range []string{"blocked_turns", "late_blocks", "checker_failures"} {
		got, err := s.metrics.GetMetric("otelcol_pii_guard_" + name)
		require.NoError(t, err)
		require.EqualValues(t, 1, got.Data.(metricdata.Sum[int64]).DataPoints[0].Value)
	}
	for _, name := range []string{"turn_duration", "time_to_first_content"} {
		got, err := s.metrics.GetMetric("otelcol_pii_guard_" + name)
		require.NoError(t, err)
		require.EqualValues(t, 1, got.Data.(metricdata.Histogram[float64]).DataPoints[0].Count)
	}
}

func TestOrigins(t *testing.T) {
	s := start(t, `cors: {allowed_origins: ["https://app.example"]}`)
	for _, tc := range []struct {
		origin, host string
		want         int
	}{
		{s.url, "", http.StatusSwitchingProtocols},
		{"https://app.example", "", http.StatusSwitchingProtocols},
		{"https://other.example", "", http.StatusForbidden},
		{"null", "", http.StatusForbidden},
		{"http://other.example", "other.example", http.StatusForbidden}, // a name that resolves to this machine
	} {
		_, status := s.dial(t, &websocket.DialOptions{Host: tc.host, HTTPHeader: http.Header{"Origin": {tc.origin}}})
		require.Equal(t, tc.want, status, tc.origin)
	}
}

func TestLimits(t *testing.T) {
	s := start(t, `{max_connections: 1, max_request_body_size: 100}`)
	conn, _ := s.dial(t, nil)
	_, status := s.dial(t, nil)
	require.Equal(t, http.StatusServiceUnavailable, status)

	require.NoError(t, conn.Write(t.Context(), websocket.MessageText, []byte(strings.Repeat(" ", 200))))
	_, _, err := conn.Read(t.Context())
	require.Equal(t, websocket.StatusMessageTooBig, websocket.CloseStatus(err))

	conn, _ = start(t, `turn_timeout: 20ms`).dial(t, nil)
	patient, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	_, _, err = conn.Read(patient)
	require.Error(t, err)
	require.NoError(t, patient.Err())
}

func TestPresidioIsServedUnderTheSameLimits(t *testing.T) {
	s := start(t, `max_request_body_size: 100`)
	for text, want := range map[string]int{"kim@example.com": http.StatusOK, strings.Repeat("a", 100): http.StatusRequestEntityTooLarge} {
		response, err := http.Post(s.url+"/analyze", "application/json", strings.NewReader(`{"language":"en","text":"`+text+`"}`))
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		require.Equal(t, want, response.StatusCode)
	}
}

func TestShutdownEndsOpenTurns(t *testing.T) {
	s := start(t, ``)
	conn, _ := s.dial(t, nil)
	require.NoError(t, s.Shutdown(t.Context()))
	_, _, err := conn.Read(t.Context())
	require.Error(t, err)
}

func TestTheManualsSettingsAreValid(t *testing.T) {
	manual, err := os.ReadFile("../docs/guard.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```yaml\r?\nextensions:\r?\n  pii_api:(.*?)```").FindAllSubmatch(manual, -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		_, err := load(t, string(block[1]))
		require.NoError(t, err)
	}
}

func TestAnEmptyListOfHostsIsNotAnUnsetOne(t *testing.T) {
	for settings, want := range map[string][]string{`guard: {output: {allowed_hosts: []}}`: {}, `guard: {output: {allowed_hosts: }}`: nil} {
		cfg, err := load(t, settings)
		require.NoError(t, err)
		require.Equal(t, want, cfg.Guard.Options.Output.AllowedHosts)
	}
}

func TestALonePatternKeepsItsCommas(t *testing.T) {
	s := start(t, `guard: {output: {deny: [{patterns: 'TKT-\d{3,6}', allowed_contexts: 'see .{1,10}'}]}}`)
	conn, _ := s.dial(t, nil)
	require.NotContains(t, ask(t, conn, `{"op":"release","channel":"error","text":"see TKT-1234"}`), "blocked")
	require.Contains(t, ask(t, conn, `{"op":"release","channel":"error","text":"TKT-1234"}`), "output_rule")
}

func TestSettings(t *testing.T) {
	for settings, want := range map[string]string{
		`endpoint: "[::1]:5002"`: "",
		`{endpoint: "0.0.0.0:5002", auth: {authenticator: bearertokenauth}}`: "",
		`{screening: , guard: }`:                  "",
		`endpoint: "0.0.0.0:5002"`:                `needs "auth"`,
		`endpoint: ":5002"`:                       `needs "auth"`,
		`endpoint: "localhost.example:5002"`:      `needs "auth"`,
		`max_connections: 0`:                      `"max_connections"`,
		`turn_timeout: 60`:                        `"turn_timeout"`,
		`screening: {entities: [EMAIL]}`:          `"EMAIL"`,
		`guard: {tool: {}}`:                       `tool`,
		`guard: {release: {mode: chunks}}`:        `"chunks"`,
		`guard: {checkers: [{model_armor: {}}]}`:  `"template"`,
		`guard: {output: {schema: {type: text}}}`: `"output::schema"`,
	} {
		if _, err := load(t, settings); want == "" {
			require.NoError(t, err, settings)
		} else {
			require.ErrorContains(t, err, want, settings)
			require.LessOrEqual(t, strings.Count(err.Error(), "unknown entity"), 1, "a fault is told once")
		}
	}
}
