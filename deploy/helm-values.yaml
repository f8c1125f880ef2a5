# Values for the official opentelemetry-collector chart: three replicas that sanitize and forward.
# docs/deployment.md has the commands. The tests validate the Collector config below;
# the chart has not been rendered or installed with these values.
mode: deployment
replicaCount: 3

image:
  repository: otelcol-scrim # your own push of deploy/Dockerfile
  tag: "0.1.0"
command:
  name: otelcol-scrim

# A Secret with SCRIM_HASH_KEY and BACKEND_URL.
extraEnvsFrom:
  - secretRef:
      name: scrim

# Unlike `config`, this replaces the chart's defaults, which need receivers that the image lacks.
alternateConfig:
  receivers:
    otlp:
      protocols:
        grpc:
          endpoint: ${env:MY_POD_IP}:4317
        http:
          endpoint: ${env:MY_POD_IP}:4318
  processors:
    memory_limiter:
      check_interval: 1s
      limit_percentage: 80
      spike_limit_percentage: 20
    # Helm deletes keys whose value is null: with no settings, write `pii_redaction: {}`.
    pii_redaction:
      hash_key: ${env:SCRIM_HASH_KEY}
  exporters:
    otlp_http:
      endpoint: ${env:BACKEND_URL}
      sending_queue:
        wait_for_result: true
  extensions:
    health_check:
      endpoint: ${env:MY_POD_IP}:13133
  service:
    extensions: [health_check]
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

ports:
  jaeger-compact: {enabled: false}
  jaeger-grpc: {enabled: false}
  jaeger-thrift: {enabled: false}
  zipkin: {enabled: false}

resources:
  requests: {cpu: 500m, memory: 1Gi}
  limits: {memory: 1Gi}

securityContext:
  runAsNonRoot: true
  readOnlyRootFilesystem: true
  allowPrivilegeEscalation: false
  capabilities:
    drop: [ALL]
