# The Collector distribution that `make build` makes with ocb.
dist:
  module: github.com/scrim/scrim/otelcol-scrim
  name: otelcol-scrim
  description: OpenTelemetry Collector with Scrim
  version: 0.1.0
  output_path: _build/collector

receivers:
  - gomod: go.opentelemetry.io/collector/receiver/otlpreceiver v0.165.0

processors:
  - {gomod: github.com/scrim/scrim v0.0.0, import: github.com/scrim/scrim/processor, name: piiprocessor, path: .}
  - gomod: go.opentelemetry.io/collector/processor/batchprocessor v0.165.0
  - gomod: go.opentelemetry.io/collector/processor/memorylimiterprocessor v0.165.0

connectors:
  - {gomod: github.com/scrim/scrim v0.0.0, import: github.com/scrim/scrim/connector, name: piiconnector, path: .}
  - gomod: go.opentelemetry.io/collector/connector/forwardconnector v0.165.0

exporters:
  - gomod: go.opentelemetry.io/collector/exporter/debugexporter v0.165.0
  - gomod: go.opentelemetry.io/collector/exporter/otlpexporter v0.165.0
  - gomod: go.opentelemetry.io/collector/exporter/otlphttpexporter v0.165.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/fileexporter v0.165.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/kafkaexporter v0.165.0

extensions:
  - {gomod: github.com/scrim/scrim v0.0.0, import: github.com/scrim/scrim/extension, name: piiextension, path: .}
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/bearertokenauthextension v0.165.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/healthcheckextension v0.165.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/storage/filestorage v0.165.0

converters:
  - {gomod: github.com/scrim/scrim v0.0.0, import: github.com/scrim/scrim/converter, name: piiconverter, path: .}

providers:
  - gomod: go.opentelemetry.io/collector/confmap/provider/envprovider v1.71.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/fileprovider v1.71.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/yamlprovider v1.71.0
