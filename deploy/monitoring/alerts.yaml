# Prometheus alert rules for Scrim. See docs/metrics.md.
groups:
  - name: scrim
    rules:
      - alert: ScrimDetectorFailed
        # A counter appears with its first event, which increase() alone would miss.
        expr: |
          sum by (job, component) (
            increase(otelcol_pii_withheld_values{reason="failure"}[15m]) > 0
            or (otelcol_pii_withheld_values{reason="failure"} unless otelcol_pii_withheld_values{reason="failure"} offset 15m)
          )
        labels: {severity: warning}
        annotations:
          summary: A detector failed in {{ $labels.component }}
          description: The value was withheld, so nothing leaked. This is a bug in Scrim; please report it.

      - alert: ScrimValuesOverLimit
        expr: sum by (job, component, reason) (rate(otelcol_pii_withheld_values{reason=~"size|depth"}[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.component }} keeps withholding values past its {{ $labels.reason }} limit"
          description: Their content is lost. Raise `limits`, or have the sender record less.

      - alert: ScrimSecretsInTelemetry
        expr: sum by (job, signal) (rate(otelcol_pii_findings{entity="SECRET"}[5m])) > 0
        for: 30m
        labels: {severity: info}
        annotations:
          summary: Applications keep putting secrets in their {{ $labels.signal }}
          description: Scrim found them, but the hops before it saw them. Look for SECRET in `pii.redacted` to find the source.

      - alert: ScrimStoppedScreening
        expr: |
          sum by (job, signal) (rate(otelcol_pii_screened_bytes[15m] offset 1h)) > 0
          unless sum by (job, signal) (rate(otelcol_pii_screened_bytes[15m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Scrim screened {{ $labels.signal }} an hour ago and screens none now
          description: Either the senders have stopped, or their data now takes a path without Scrim.

      - alert: ScrimScreeningSlow
        expr: histogram_quantile(0.99, sum by (job, component, le) (rate(otelcol_pii_screening_duration_bucket[5m]))) > 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One batch in a hundred takes {{ $labels.component }} over a second
          description: Senders wait that long. Add CPU or replicas, or send smaller batches.

      - alert: ScrimGuardCheckerFailing
        expr: sum by (job, checker) (rate(otelcol_pii_guard_checker_failures[5m])) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: The guard's checker {{ $labels.checker }} fails or times out
          description: Turns that need it go unchecked or are blocked, as its settings say.

      - alert: ScrimGuardLateBlocks
        expr: sum by (job, rule) (rate(otelcol_pii_guard_late_blocks[15m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The guard blocks turns after part of the answer was released
          description: Users saw that part. If they must not, make `release` hold the answer for longer.
