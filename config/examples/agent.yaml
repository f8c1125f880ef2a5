# An agent beside the application, in front of a fleet of gateway.yaml. Any Collector can run it.
# It does not redact: the hop to the gateways carries raw data, so it uses TLS and queues only in memory.
#
# GATEWAYS  host:port, where the name resolves to every gateway (in Kubernetes, a headless Service)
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

exporters:
  otlp_grpc:
    endpoint: dns:///${env:GATEWAYS}
    balancer_name: round_robin
    timeout: 15s
    sending_queue:
      wait_for_result: true # the application hears "OK" only when the backend has the data
    retry_on_failure:
      initial_interval: 200ms
      max_interval: 5s

service:
  pipelines:
    traces:
      receivers: [otlp]
      processors: [memory_limiter]
      exporters: [otlp_grpc]
    logs:
      receivers: [otlp]
      processors: [memory_limiter]
      exporters: [otlp_grpc]
    metrics:
      receivers: [otlp]
      processors: [memory_limiter]
      exporters: [otlp_grpc]
