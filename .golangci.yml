# Serves both modules: golangci-lint finds this file from bench/ too.
version: "2"

run:
  tests: true

linters:
  default: standard
  enable: [gocritic, misspell, revive, unconvert]
  settings:
    gocritic:
      # Rules ask whether a word is in a literal list of characters, which this takes for swapped arguments.
      disabled-checks: [argOrder]
  exclusions:
    rules:
      # The detectors' word lists are in many languages.
      - {linters: [misspell], path: redactor/internal/}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
