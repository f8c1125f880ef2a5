# One replica of a gateway fleet behind agent.yaml. Any replica can take any batch, and none
# acknowledges data that it still holds, so a replica can be killed at any moment.
#
# LISTEN_HOST        the address to listen on
# TLS_CERT, TLS_KEY  files of the server's certificate and key
# SCRIM_HASH_KEY     the same on every replica, so that all give the same hashes
# BACKEND_URL        an OTLP/HTTP backend
receivers:
  otlp:
    protocols:
      grpc:
        endpoint: ${env:LISTEN_HOST:-localhost}:4317
        tls:
          cert_file: ${env:TLS_CERT}
          key_file: ${env:TLS_KEY}
        keepalive:
          server_parameters:
            max_connection_age: 2m # agents look the name up again and find new replicas

processors:
  memory_limiter:
    check_interval: 1s
    limit_mib: 1024
  pii_redaction:
    hash_key: ${env:SCRIM_HASH_KEY}
    operators:
      EMAIL_ADDRESS: {type: hash}

exporters:
  otlp_http:
    endpoint: ${env:BACKEND_URL}
    timeout: 10s
    sending_queue:
      wait_for_result: true
    retry_on_failure:
      enabled: false # the agent retries, perhaps on another replica

service:
  pipelines:
    traces:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [otlp_http]
    logs:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [otlp_http]
    metrics:
      receivers: [otlp]
      processors: [memory_limiter, pii_redaction]
      exporters: [otlp_http]
