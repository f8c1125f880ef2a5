#!/usr/bin/env bash
# Packs one static archive into dist/ for each OS/ARCH argument. Run it through `make dist`,
# which first has ocb generate the collector's sources.
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")/.."

version=$(sed -n 's/^  version: //p' builder-config.yaml)
stage=$PWD/_build/dist
rm -rf dist "$stage"
mkdir -p dist

for platform in "$@"; do
  os=${platform%/*} arch=${platform#*/} exe=
  [ "$os" != windows ] || exe=.exe
  name=scrim_${version}_${os}_${arch}
  echo "dist: $name"

  mkdir -p "$stage/$name/config"
  GOOS=$os GOARCH=$arch go -C _build/collector build -ldflags='-s -w' -o "$stage/$name/otelcol-scrim$exe"
  GOOS=$os GOARCH=$arch go build -ldflags='-s -w' -o "$stage/$name/scrim$exe" ./cmd/scrim
  cp -R LICENSE* NOTICE* README* docs "$stage/$name"
  cp -R config/collector.yaml config/schema.json config/examples "$stage/$name/config"
  # Windows 10 and later ship tar, so one format serves every platform.
  tar -C "$stage" -czf "dist/$name.tar.gz" "$name"
done
