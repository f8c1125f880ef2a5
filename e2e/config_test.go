package e2e

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/scrim/scrim/e2e/internal/rig"
)

func TestBadSettingsAreQuoted(t *testing.T) {
	t.Parallel()
	for settings, want := range map[string][]string{
		`entitys: [PERSON]`:                                {"entitys"},
		`entities: [EMAIL]`:                                {"entities", `"EMAIL"`},
		`exclude_entities: [IP]`:                           {"exclude_entities", `"IP"`},
		`phone_regions: [XX]`:                              {"phone_regions", `"XX"`},
		`name_threshold: 2`:                                {"name_threshold"},
		`operators: {DEFAULT: {type: shred}}`:              {"operators", `"shred"`},
		`operators: {DEFAULT: {type: hash}}`:               {"hash_key"},
		`custom: [{entity: ID, pattern: "("}]`:             {"custom", "pattern"},
		`custom: [{entity: ID, terms_file: no-such-file}]`: {"terms_file", "no-such-file"},
		`fields: [{keys: ["app.*"], action: hide}]`:        {"fields", `"hide"`},
		`message_content: none`:                            {"message_content", `"none"`},
		`limits: {max_depth: -1}`:                          {"max_depth"},
		`unscreened_pipelines: [spans/host]`:               {"unscreened_pipelines", `"spans/host"`},
	} {
		t.Run(want[0], func(t *testing.T) {
			t.Parallel()
			err := validateGraph("processors: {pii_redaction: {" + settings + "}}" + screenedTraces)
			for _, quoted := range want {
				assert.ErrorContains(t, err, quoted)
			}
		})
	}
}

// The examples are only validated: nothing connects to these addresses.
func TestShippedConfigsAreValid(t *testing.T) {
	t.Parallel()
	secret := rand.Text() + rand.Text()
	env := []string{
		"BACKEND_URL=https://backend.example", "RESTRICTED_URL=https://restricted.example", "LANGFUSE_URL=https://langfuse.example",
		"GATEWAYS=gateways.example:4317", "TRACES_ENDPOINT=tempo.example:4317", "KAFKA_BROKER=kafka.example:9093",
		"KAFKA_USERNAME=scrim", "KAFKA_PASSWORD=" + secret, "LANGFUSE_AUTH=" + secret, "VENDOR_API_KEY=" + secret,
		"SCRIM_HASH_KEY=" + secret, "SCRIM_API_TOKEN=" + secret, "TLS_CERT=cert.pem", "TLS_KEY=key.pem",
		"QUEUE_DIR=" + t.TempDir(), "MY_POD_IP=127.0.0.1",
	}
	shipped := map[string]string{"helm-values.yaml": helmConfig(t)}
	for _, pattern := range []string{"../config/*.yaml", "../config/examples/*.yaml"} {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			shipped[filepath.Base(path)] = path
		}
	}
	for name, config := range shipped {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.NoError(t, rig.Setup{Configs: []string{config}, Env: env}.Validate())
		})
	}
}

func helmConfig(t *testing.T) string {
	text, err := os.ReadFile("../deploy/helm-values.yaml")
	require.NoError(t, err)
	var values map[string]any
	require.NoError(t, yaml.Unmarshal(text, &values))
	config, err := json.Marshal(values["alternateConfig"])
	require.NoError(t, err)
	return rig.YAML("%s", config)
}

// TestDefaultConfig runs what `make run` does, on other ports.
func TestDefaultConfig(t *testing.T) {
	t.Parallel()
	at, health := newPorts(), rig.FreeAddr()
	collector := start(t, at.config("../config/collector.yaml", rig.YAML("extensions::health_check::endpoint: %s", health)))
	require.NoError(t, generate(t, "traces", 1, 1, 100).SendGRPC(at.grpc))
	require.NoError(t, generate(t, "logs", 2, 1, 100).SendHTTP(at.http))
	assert.Contains(t, get(t, "http://"+health), "available")
	require.NoError(t, collector.End(syscall.SIGTERM))

	assert.Equal(t, 2, strings.Count(collector.Log(), "Write to <EMAIL_ADDRESS> about card <CREDIT_CARD>."))
	assert.False(t, holdsPlanted([]byte(collector.Log())))
}
