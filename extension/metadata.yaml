type: pii_api
display_name: PII API Extension
description: Serves the agent guard and a Presidio-compatible API over HTTP.
github_project: scrim/scrim

status:
  disable_codecov_badge: true
  class: extension
  stability:
    beta: [extension]

tests:
  config:
    endpoint: localhost:0

attributes:
  cause:
    description: Why the turn was blocked.
    type: string
    enum: [input_rule, output_rule, schema, checker, checker_failure, too_large, too_slow, detector_failure]
  checker:
    description: The name of the outside checker.
    type: string
  rule:
    description: The name of the rule or checker, if one is the cause.
    type: string
  verdict:
    description: How the turn came out.
    type: string
    enum: [allowed, redacted, blocked, canceled]

telemetry:
  metrics:
    pii_guard_blocked_turns:
      enabled: true
      stability: development
      description: Turns that were blocked.
      unit: "{turn}"
      attributes: [cause, rule]
      sum: {value_type: int, monotonic: true}
    pii_guard_checker_failures:
      enabled: true
      stability: development
      description: Calls on which an outside checker failed or timed out.
      unit: "{call}"
      attributes: [checker]
      sum: {value_type: int, monotonic: true}
    pii_guard_late_blocks:
      enabled: true
      stability: development
      description: Turns that had released bytes before they were blocked.
      unit: "{turn}"
      attributes: [cause, rule]
      sum: {value_type: int, monotonic: true}
    pii_guard_time_to_first_content:
      enabled: true
      stability: development
      description: Time from the start of a turn to its first approved content.
      unit: s
      histogram:
        value_type: double
        bucket_boundaries: [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300]
    pii_guard_turn_duration:
      enabled: true
      stability: development
      description: Time from the start of a turn to its end, the model's and the tools' included.
      unit: s
      attributes: [verdict]
      histogram:
        value_type: double
        bucket_boundaries: [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300]
