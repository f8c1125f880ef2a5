# Sanitized traces to Langfuse, which takes OTLP over HTTP only.
#
# LANGFUSE_URL   the address of your Langfuse, without a path
# LANGFUSE_AUTH  printf %s "PUBLIC_KEY:SECRET_KEY" | base64 | tr -d '\n'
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
    operators:
      DEFAULT: {type: number} # <PERSON_1> and <PERSON_2> keep a conversation readable

exporters:
  otlp_http/langfuse:
    endpoint: ${env:LANGFUSE_URL}/api/public/otel
    headers:
      Authorization: Basic ${env:LANGFUSE_AUTH}

service:
  pipelines:
    traces:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [otlp_http/langfuse]
