# Sanitizes before Kafka, so that no topic, replica or consumer ever holds the originals.
#
# KAFKA_BROKER                    host:port
# KAFKA_USERNAME, KAFKA_PASSWORD  SCRAM credentials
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
  kafka:
    brokers: ["${env:KAFKA_BROKER}"]
    tls:
      insecure: false
    auth:
      sasl:
        mechanism: SCRAM-SHA-512
        username: ${env:KAFKA_USERNAME}
        password: ${env:KAFKA_PASSWORD}
    traces:
      topic: sanitized_spans
    logs:
      topic: sanitized_logs
    metrics:
      topic: sanitized_metrics
    producer:
      required_acks: -1 # every in-sync replica
      compression: zstd
      max_message_bytes: 16000000 # prompts are large; the topic's max.message.bytes must allow it
    sending_queue:
      wait_for_result: true

service:
  pipelines:
    traces:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [kafka]
    logs:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [kafka]
    metrics:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [kafka]
