type: pii_split
display_name: PII Split Connector
description: Sends sanitized telemetry to some pipelines, and the originals to others.
github_project: scrim/scrim

status:
  disable_codecov_badge: true
  class: connector
  stability:
    beta: [traces_to_traces, metrics_to_metrics, logs_to_logs]

tests:
  # The generated tests route to one pipeline of each signal, named after it.
  config:
    sanitized: [traces, metrics, logs]
