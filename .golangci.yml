# Serves both modules: golangci-lint finds this file from bench/ too.
version: "2"

run:
  tests: true

linters:
  default: standard
  enable: [gocritic, misspell, revive, unconvert]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
