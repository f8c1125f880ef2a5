# The collector for support_agent.py: pii_api guards the agent, and pii_redaction its telemetry.
extensions:
  pii_api:
    screening:
      custom: &custom
        - {entity: CASE_MARKER, terms: [SYNTHETIC-PRIVATE-42]}
    guard:
      release: {mode: chunked}
      output:
        allowed_hosts: [help.example.com]
      tools:
        trusted: [send_receipt]
        rules:
          - tool: issue_refund
            deny: args.amount > 100
            message: Refunds over 100 need a manager's approval.

receivers:
  otlp:
    protocols:
      http:
        endpoint: localhost:4318

processors:
  pii_redaction:
    custom: *custom

exporters:
  file:
    path: telemetry.jsonl

service:
  extensions: [pii_api]
  pipelines:
    traces: {receivers: [otlp], processors: [pii_redaction], exporters: [file]}
    logs: {receivers: [otlp], processors: [pii_redaction], exporters: [file]}
