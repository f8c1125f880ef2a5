type: pii_redaction
display_name: PII Redaction Processor
description: Takes personal data and secrets out of traces, logs and metrics.
github_project: scrim/scrim

status:
  disable_codecov_badge: true
  class: processor
  stability:
    beta: [traces, metrics, logs]
