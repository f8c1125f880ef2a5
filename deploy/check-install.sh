#!/usr/bin/env bash
# Installs the last commit as a user would, from a folder outside the checkout: ocb builds the
# manifest in docs/deployment.md, and `go install` builds the CLI. Both must then redact.
set -euo pipefail
repo=$(cd "$(dirname "$0")/.." && pwd)
module=$(go -C "$repo" list -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Go asks git for the module, and git finds it in this checkout.
export GOPRIVATE=${module%/*} GOBIN=$work/bin CGO_ENABLED=0
export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$repo.insteadOf" GIT_CONFIG_VALUE_0="https://$module"
version=$(go list -m -f '{{.Version}}' "$module@latest")

awk '/^```yaml/ {inside = 1; next} inside && /^```/ {exit} inside' "$repo/docs/deployment.md" >manifest.yaml
go run -trimpath "go.opentelemetry.io/collector/cmd/builder@$(sed -n 's/^OCB_VERSION *:= //p' "$repo/Makefile")" --config manifest.yaml
SCRIM_COLLECTOR=$work/otelcol/otelcol go -C "$repo" test -trimpath -count=1 ./e2e -run '^(TestCaptures|TestRawLane|TestStartAndReloadRefuseALeak)'

go install -trimpath "$module/cmd/scrim@$version"
echo '{"text": "write to jo@example.com"}' | bin/scrim scan --jsonl >scan.out
grep EMAIL_ADDRESS scan.out
echo "$module $version installs and redacts"
