//go:generate go tool mdatagen metadata.yaml

// Package extension is pii_api: HTTP access to the guard and the screening core.
package extension

import (
	"context"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/config/confighttp"
	"go.opentelemetry.io/collector/extension"

	"github.com/scrim/scrim/config"
	"github.com/scrim/scrim/extension/internal/metadata"
)

const defaultMaxBodyBytes = 16 << 20

// NewFactory returns the factory of pii_api.
func NewFactory() extension.Factory {
	return extension.NewFactory(metadata.Type, defaultConfig, create, metadata.ExtensionStability)
}

func defaultConfig() component.Config {
	server := confighttp.NewDefaultServerConfig()
	server.NetAddr.Endpoint = "localhost:5002"
	server.MaxRequestBodySize = defaultMaxBodyBytes
	server.ReadHeaderTimeout = 10 * time.Second
	server.ReadTimeout = 30 * time.Second
	return &Config{Server: server, MaxConnections: 1024, TurnTimeout: time.Hour, Screening: config.Default()}
}

func create(_ context.Context, settings extension.Settings, cfg component.Config) (extension.Extension, error) {
	return newAPI(*cfg.(*Config), settings.TelemetrySettings)
}
