# Takes OTLP on localhost and prints it, sanitized. No backend is needed.
# config/examples has configs that send it somewhere.
receivers:
  otlp:
    protocols:
      grpc:
        endpoint: ${env:LISTEN_HOST:-localhost}:4317
      http:
        endpoint: ${env:LISTEN_HOST:-localhost}:4318

processors:
  memory_limiter:
    check_interval: 1s
    limit_mib: 1024
  pii_redaction:

exporters:
  debug:
    verbosity: detailed

extensions:
  health_check:
    endpoint: ${env:LISTEN_HOST:-localhost}:13133

service:
  extensions: [health_check]
  pipelines:
    traces:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [debug]
    logs:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [debug]
    metrics:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [debug]
