# Everything to a vendor over OTLP/HTTP, through a queue on disk that outlasts an outage or a
# restart. The queue is behind pii_redaction, so the disk holds only sanitized data.
#
# BACKEND_URL     the vendor's OTLP/HTTP address
# VENDOR_API_KEY  sent as a bearer token; some vendors want another header
# QUEUE_DIR       a folder that the Collector can write to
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
  otlp_http/vendor:
    endpoint: ${env:BACKEND_URL}
    headers:
      Authorization: Bearer ${env:VENDOR_API_KEY}
    sending_queue:
      storage: file_storage
    retry_on_failure:
      max_elapsed_time: 0s # never give up

extensions:
  file_storage:
    directory: ${env:QUEUE_DIR}
    create_directory: true

service:
  extensions: [file_storage]
  pipelines:
    traces:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [otlp_http/vendor]
    logs:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [otlp_http/vendor]
    metrics:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [otlp_http/vendor]
