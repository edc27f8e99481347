#!/usr/bin/env bash
# Installs what is missing and builds lockstep. With arguments, runs lockstep on them; without, fuzzes for a minute.
set -euo pipefail
# shellcheck source=scripts/env.sh
. "$(dirname "${BASH_SOURCE[0]}")/env.sh"

"$root/scripts/setup.sh"
build
[ $# -eq 0 ] || exec "$root/bin/lockstep" "$@"

# Without root, QEMU may be out of reach. All but the running of machine code still works then.
options=()
if ! "$root/bin/lockstep" doctor >/dev/null; then
  echo "run.sh: machine code is not run, since a tool is missing; scripts/run.sh doctor says which" >&2
  options=(--no-execute)
fi

# Status 1 means that it found something, which is what this run is for.
"$root/bin/lockstep" fuzz --time 60s ${options[@]+"${options[@]}"} || { status=$?; [ $status -eq 1 ] || exit $status; }
