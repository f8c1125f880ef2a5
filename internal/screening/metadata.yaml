type: scrim
github_project: scrim/scrim

status:
  disable_codecov_badge: true
  class: pkg
  stability:
    beta: [traces, metrics, logs]

attributes:
  component:
    description: The id of the processor or connector, such as pii_redaction/strict.
    type: string
  entity:
    description: The entity found, such as EMAIL_ADDRESS.
    type: string
  reason:
    description: Why the value was withheld.
    type: string
  signal:
    description: traces, logs or metrics.
    type: string

telemetry:
  metrics:
    pii_findings:
      enabled: true
      stability: alpha
      description: Sensitive values found, including those that the keep operator left in place.
      unit: "{finding}"
      attributes: [component, signal, entity]
      sum:
        value_type: int
        monotonic: true
    pii_screened_bytes:
      enabled: true
      stability: alpha
      description: Size of the keys and values screened.
      unit: By
      attributes: [component, signal]
      sum:
        value_type: int
        monotonic: true
    pii_screening_duration:
      enabled: true
      stability: alpha
      description: Time taken to screen one batch.
      unit: s
      attributes: [component, signal]
      histogram:
        value_type: double
        bucket_boundaries: [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10]
    pii_withheld_values:
      enabled: true
      stability: alpha
      description: Values withheld or dropped, whole or in part, without a finding.
      unit: "{value}"
      attributes: [component, signal, reason]
      sum:
        value_type: int
        monotonic: true
