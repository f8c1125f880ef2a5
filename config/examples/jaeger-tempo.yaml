# Sanitized traces to Jaeger or Grafana Tempo. Both take OTLP over gRPC.
#
# TRACES_ENDPOINT  host:port, such as jaeger:4317 or tempo:4317
# TRACES_INSECURE  true where the backend has no TLS, as both start out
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
  otlp_grpc:
    endpoint: ${env:TRACES_ENDPOINT}
    tls:
      insecure: ${env:TRACES_INSECURE:-false}

service:
  pipelines:
    traces:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [otlp_grpc]
