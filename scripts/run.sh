#!/usr/bin/env bash
# Installs what is missing and builds lockstep. With arguments, runs lockstep on them; without, fuzzes for a minute.
set -euo pipefail
# shellcheck source=scripts/env.sh
. "$(dirname "${BASH_SOURCE[0]}")/env.sh"

"$root/scripts/setup.sh"
build
[ $# -eq 0 ] || exec "$root/bin/lockstep" "$@"

# Status 1 means that it found something, which is what this run is for.
"$root/bin/lockstep" fuzz --time 60s || { status=$?; [ $status -eq 1 ] || exit $status; }
