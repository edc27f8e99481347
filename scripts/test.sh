#!/usr/bin/env bash
# Installs what is missing, then checks formatting, types and lint, and runs the tests. Arguments go to go test.
set -euo pipefail
# shellcheck source=scripts/env.sh
. "$(dirname "${BASH_SOURCE[0]}")/env.sh"

"$root/scripts/setup.sh" --test
cd "$root"

unformatted=$(gofmt -l .)
if [ -n "$unformatted" ]; then
  printf 'gofmt would change:\n%s\n' "$unformatted" >&2
  exit 1
fi
go build ./...
golangci-lint run ./...
go test "$@" ./...
