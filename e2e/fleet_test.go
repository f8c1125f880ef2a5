package e2e

import (
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/dns/dnsmessage"

	"github.com/scrim/scrim/e2e/internal/rig"
)

// TestFleet runs the example agent and gateway configs, with every address on loopback.
func TestFleet(t *testing.T) {
	t.Parallel()
	hosts := []string{"127.0.0.1", "127.0.0.2", "127.0.0.3"}
	_, port, _ := net.SplitHostPort(rig.FreeAddr())
	if !rig.CanListen(hosts[2] + ":" + port) {
		t.Skip("needs 127.0.0.2 and 127.0.0.3, which macOS has only after `ifconfig lo0 alias`")
	}
	cert, key := serverCertificate(t)
	hashKey := rand.Text() + rand.Text()

	var (
		books    = &ledger{tb: t}
		gateways []*rig.Collector
		backends []*rig.Backend // one each, to tell the replicas' output apart
		hashes   [3]sync.Map    // customer -> placeholder
	)
	for i, host := range hosts {
		backend := newBackend(t, func(r rig.Request) {
			books.arrive(r)
			for n, contact := range contacts(t, r) {
				earlier, _ := hashes[i].LoadOrStore(n%customers, contact)
				assert.Equal(t, earlier, contact)
			}
		})
		backends = append(backends, backend)
		gateways = append(gateways, start(t, rig.Setup{
			Env: []string{"TLS_CERT=" + cert, "TLS_KEY=" + key, "SCRIM_HASH_KEY=" + hashKey, "BACKEND_URL=" + backend.URL()},
			Configs: []string{"../config/examples/gateway.yaml", debugLog, rig.NoOwnMetrics, rig.YAML(`
receivers::otlp::protocols::grpc::endpoint: %s:%s
exporters::otlp_http::compression: none`, host, port)},
		}))
	}
	agentPorts := newPorts()
	agent := start(t, agentPorts.config("../config/examples/agent.yaml", debugLog, rig.YAML(`
exporters::otlp_grpc:
  endpoint: dns://%s/gateways.test.:%s
  tls: {ca_file: %q, server_name_override: 127.0.0.1}`, nameServer(t, hosts), port, cert)))

	stop := books.send(agentPorts, "traces")
	for i := range hashes {
		require.Eventually(t, func() bool { _, ok := hashes[i].Load(uint64(0)); return ok },
			rig.Patience, 5*time.Millisecond, "replica %d got no data", i)
	}
	books.awaitMore(200)

	require.ErrorContains(t, gateways[0].End(syscall.SIGKILL), "killed")
	books.awaitMore(200)

	for _, backend := range backends {
		backend.Down()
	}
	require.Eventually(t, func() bool { return strings.Contains(gateways[1].Log()+gateways[2].Log(), "Exporting failed") },
		rig.Patience, 5*time.Millisecond)
	time.Sleep(time.Second) // the outage
	for _, backend := range backends {
		require.NoError(t, backend.Up())
	}
	books.awaitMore(200)
	stop()

	books.check()
	distinct := map[any]bool{}
	for customer := range uint64(customers) {
		want, _ := hashes[0].Load(customer)
		assert.Regexp(t, `^<EMAIL_ADDRESS_[0-9a-f]{16}>$`, want)
		distinct[want] = true
		for i := range hashes {
			got, _ := hashes[i].Load(customer)
			assert.Equal(t, want, got, "replica %d", i)
		}
	}
	assert.Len(t, distinct, customers)
	for _, collector := range append(gateways, agent) {
		assert.False(t, holdsPlanted([]byte(collector.Log())), "a planted value is in a log")
		assert.NotContains(t, collector.Log(), hashKey)
	}
}

// nameServer resolves every name to hosts, as a headless Service does, and returns its address.
func nameServer(t *testing.T, hosts []string) string {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		packet := make([]byte, 1500)
		for {
			n, from, err := conn.ReadFrom(packet)
			if err != nil {
				return
			}
			var m dnsmessage.Message
			if m.Unpack(packet[:n]) != nil || len(m.Questions) != 1 {
				continue
			}
			m.Response, m.Authoritative, m.Additionals = true, true, nil
			if question := m.Questions[0]; question.Type == dnsmessage.TypeA {
				for _, host := range hosts {
					m.Answers = append(m.Answers, dnsmessage.Resource{
						Header: dnsmessage.ResourceHeader{Name: question.Name, Class: dnsmessage.ClassINET},
						Body:   &dnsmessage.AResource{A: netip.MustParseAddr(host).As4()},
					})
				}
			}
			if answer, err := m.Pack(); err == nil {
				_, _ = conn.WriteTo(answer, from)
			}
		}
	}()
	return conn.LocalAddr().String()
}

// serverCertificate writes httptest's self-signed certificate for 127.0.0.1, and its key, to files.
func serverCertificate(t *testing.T) (certFile, keyFile string) {
	server := httptest.NewTLSServer(nil)
	server.Close()
	key, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	write := func(kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), "tls.pem")
		require.NoError(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	return write("CERTIFICATE", server.Certificate().Raw), write("PRIVATE KEY", key)
}
