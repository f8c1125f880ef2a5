// Package rig runs the ocb-built collector between a sender and a backend, all on loopback.
package rig

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// Patience bounds every wait. It is long because it only ends a test that has already failed.
const Patience = 90 * time.Second

// readyLine is what the Collector logs after each start and reload.
const readyLine = "Everything is ready"

// Binary returns the path of the collector: $SCRIM_COLLECTOR, or else bin/otelcol-scrim,
// which it has make bring up to date.
var Binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("SCRIM_COLLECTOR"); path != "" {
		return path, nil
	}
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("finding the repository: %w", err)
	}
	root := filepath.Dir(strings.TrimSpace(string(goMod)))
	if out, err := exec.Command("make", "-C", root, "bin/otelcol-scrim").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the collector: %w\n%s", err, out)
	}
	return filepath.Join(root, "bin", "otelcol-scrim"), nil
})

// Setup says how to run a collector.
type Setup struct {
	Configs []string // paths, or the results of YAML; later ones are merged over earlier ones
	Env     []string // NAME=value, added to this process's environment
}

// YAML turns config text into an entry of Setup.Configs.
func YAML(format string, args ...any) string { return "yaml:" + fmt.Sprintf(format, args...) }

// OwnMetrics is a config that serves the collector's own metrics at addr, a host:port.
func OwnMetrics(addr string) string {
	host, port, _ := net.SplitHostPort(addr)
	return YAML(`service::telemetry::metrics: {level: detailed, readers: [{pull: {exporter: {prometheus: {host: %q, port: %s}}}}]}`, host, port)
}

// NoOwnMetrics is a config that leaves the default port of the collector's own metrics free.
const NoOwnMetrics = "yaml:service::telemetry::metrics::level: none"

func (s Setup) command(args ...string) (*exec.Cmd, error) {
	binary, err := Binary()
	if err != nil {
		return nil, err
	}
	for _, config := range s.Configs {
		args = append(args, "--config", config)
	}
	cmd := exec.Command(binary, args...)
	cmd.Env = slices.Concat(os.Environ(), []string{"NO_PROXY=*"}, s.Env)
	return cmd, nil
}

// Validate runs the validate command. A refusal is an error that holds what the collector printed.
func (s Setup) Validate() error {
	cmd, err := s.command("validate")
	if err != nil {
		return err
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
}

// Collector is a running collector process.
type Collector struct {
	cmd     *exec.Cmd
	log     logBuffer
	exited  chan struct{}
	exitErr error
}

// Start returns once the collector is ready. If it exits first, the error holds its log.
func (s Setup) Start() (*Collector, error) {
	cmd, err := s.command()
	if err != nil {
		return nil, err
	}
	c := &Collector{cmd: cmd, exited: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &c.log, &c.log
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		c.exitErr = cmd.Wait()
		close(c.exited)
	}()
	if err := c.awaitReady(0); err != nil {
		_ = c.End(syscall.SIGKILL)
		return nil, err
	}
	return c, nil
}

func (c *Collector) awaitReady(logOffset int) error {
	timeout := time.After(Patience)
	for !strings.Contains(c.Log()[logOffset:], readyLine) {
		select {
		case <-c.exited:
			return errors.Join(c.exitErr, fmt.Errorf("the collector exited:\n%s", c.Log()[logOffset:]))
		case <-timeout:
			return fmt.Errorf("the collector did not become ready:\n%s", c.Log()[logOffset:])
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil
}

// Reload has the collector read its configs again and waits until it is ready.
// The collector listens for the signal only just after it logs that it is ready,
// so let it serve a request before the first reload.
func (c *Collector) Reload() error {
	offset := len(c.Log())
	if err := c.cmd.Process.Signal(syscall.SIGHUP); err != nil {
		return err
	}
	return c.awaitReady(offset)
}

// End sends a signal and waits for the process to exit. It may be called again after that.
func (c *Collector) End(signal syscall.Signal) error {
	_ = c.cmd.Process.Signal(signal) // fails only if the process has already exited
	select {
	case <-c.exited:
		return c.exitErr
	case <-time.After(Patience):
		return errors.Join(fmt.Errorf("the collector outlived %v", signal), c.cmd.Process.Kill())
	}
}

// Log returns all that the collector has printed so far.
func (c *Collector) Log() string { return c.log.String() }

type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

var portsTried atomic.Int64

// FreeAddr returns a loopback host:port that nothing listens on. The port lies below the range
// for outgoing connections, so none of them takes it while its server is down or reloading.
func FreeAddr() string {
	const first, count = 20000, 12000
	for range count {
		port := first + (os.Getpid()*251+int(portsTried.Add(1)))%count
		addr := net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
		if CanListen(addr) {
			return addr
		}
	}
	panic("rig: cannot listen on any loopback port")
}

// CanListen reports whether addr is an address of this machine and free.
func CanListen(addr string) bool {
	listener, err := net.Listen("tcp", addr)
	return err == nil && listener.Close() == nil
}
