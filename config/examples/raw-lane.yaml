# Sanitized traces go to the everyday backend. The originals of the spans in which something was
# found go to a restricted store, under the same trace and span ids.
#
# BACKEND_URL, RESTRICTED_URL  two OTLP/HTTP backends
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

connectors:
  pii_split:
    sanitized: [traces/sanitized]
    raw: [traces/restricted]
    raw_records: flagged

exporters:
  otlp_http/backend:
    endpoint: ${env:BACKEND_URL}
  otlp_http/restricted:
    endpoint: ${env:RESTRICTED_URL}

service:
  pipelines:
    traces:
      receivers: [otlp]
      processors: [memory_limiter]
      exporters: [pii_split]
    traces/sanitized:
      receivers: [pii_split]
      exporters: [otlp_http/backend]
    traces/restricted:
      receivers: [pii_split]
      exporters: [otlp_http/restricted]
