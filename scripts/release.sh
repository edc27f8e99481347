#!/usr/bin/env bash
# Builds dist/lockstep-VERSION-OS-ARCH.tar.gz: the program, its manual, shell completions and two scripts.
#
#   scripts/release.sh [VERSION]     GOOS and GOARCH choose the platform; DIST the folder
set -euo pipefail
# shellcheck source=scripts/env.sh
. "$(dirname "${BASH_SOURCE[0]}")/env.sh"

dist=$(mkdir -p "${DIST:-$root/dist}" && cd "${DIST:-$root/dist}" && pwd)
cd "$root"
version=${1:-$(git describe --tags --always --dirty 2>/dev/null || echo devel)}
name=lockstep-$version-$(go env GOOS)-$(go env GOARCH)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$stage/$name/completions" "$stage/$name/scripts"

CGO_ENABLED=0 go build -trimpath -o "$stage/$name/lockstep" \
  -ldflags "-s -w -X github.com/lockstep-fuzz/lockstep/internal/cli.version=$version" ./cmd/lockstep
GOOS='' GOARCH='' build
for shell in bash zsh fish; do
  bin/lockstep completion $shell >"$stage/$name/completions/lockstep.$shell"
done
# The manual links to the bugs that were found, and those to their cases.
tar -cf - README.md CHANGELOG.md LICENSE docs reports/llvm corpus/*/*.ll | tar -xf - -C "$stage/$name"
cp scripts/{setup,env,nightly}.sh "$stage/$name/scripts"
tar -C "$stage" -czf "$dist/$name.tar.gz" "$name"
echo "$dist/$name.tar.gz"
