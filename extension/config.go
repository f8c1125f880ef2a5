package extension

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"time"

	"go.opentelemetry.io/collector/config/confighttp"
	"go.opentelemetry.io/collector/config/confignet"

	"github.com/scrim/scrim/config"
	"github.com/scrim/scrim/guard"
	"github.com/scrim/scrim/guard/modelarmor"
	"github.com/scrim/scrim/redactor"
)

// Config is the settings of pii_api.
type Config struct {
	Server confighttp.ServerConfig `mapstructure:",squash"`
	// MaxConnections bounds the turns and requests in progress.
	MaxConnections int `mapstructure:"max_connections"`
	// TurnTimeout bounds the life of one turn, and so of its vault.
	TurnTimeout time.Duration `mapstructure:"turn_timeout"`
	// Screening takes the settings of pii_redaction.
	Screening config.Settings `mapstructure:"screening"`
	Guard     GuardSettings   `mapstructure:"guard"`
}

// GuardSettings is the guard's policy, and the outside checkers that the extension can build.
type GuardSettings struct {
	Options  guard.Options     `mapstructure:",squash"`
	Checkers []CheckerSettings `mapstructure:"checkers"`
}

// CheckerSettings is one outside checker. The fields are those of [guard.Check].
type CheckerSettings struct {
	Name       string             `mapstructure:"name"`
	ModelArmor modelarmor.Options `mapstructure:"model_armor"`
	Timeout    time.Duration      `mapstructure:"timeout"`
	FailOpen   bool               `mapstructure:"fail_open"`
	Reply      string             `mapstructure:"reply"`
}

// Validate refuses an open endpoint, a missing limit and a policy that does not compile.
func (c *Config) Validate() error {
	var errs []error
	if !c.authenticates() && !c.local() {
		errs = append(errs, fmt.Errorf(`"endpoint": %q is not a loopback address with a port, so it needs "auth" or "tls::client_ca_file"`, c.Server.NetAddr.Endpoint))
	}
	if c.MaxConnections <= 0 {
		errs = append(errs, errors.New(`"max_connections" must be positive`))
	}
	// The Collector validates Screening by itself.
	if r, err := c.Screening.Redactor(); err == nil {
		_, err = c.newGuard(r)
		errs = append(errs, err)
	}
	return errors.Join(append(errs, guard.CheckTimeout("turn_timeout", c.TurnTimeout))...)
}

func (c *Config) authenticates() bool {
	return c.Server.Auth.HasValue() || c.Server.TLS.HasValue() && c.Server.TLS.Get().ClientCAFile != ""
}

func (c *Config) local() bool {
	host, _, err := net.SplitHostPort(c.Server.NetAddr.Endpoint)
	return c.Server.NetAddr.Transport == confignet.TransportTypeUnix || err == nil && isLoopback(host)
}

func isLoopback(host string) bool {
	address, _ := netip.ParseAddr(host) // a name gives the zero address
	return address.IsLoopback() || strings.EqualFold(host, "localhost")
}

func (c *Config) newGuard(r *redactor.Redactor) (*guard.Guard, error) {
	options := c.Guard.Options
	for i, s := range c.Guard.Checkers {
		checker, err := modelarmor.New(s.ModelArmor)
		if err != nil {
			return nil, fmt.Errorf(`guard: "checkers::%d::model_armor": %w`, i, err)
		}
		options.Checks = append(options.Checks, guard.Check{Name: s.Name, Checker: checker, Timeout: s.Timeout, FailOpen: s.FailOpen, Reply: s.Reply})
	}
	g, err := guard.New(r, options)
	if err != nil {
		return nil, fmt.Errorf("guard: %w", err)
	}
	return g, nil
}
