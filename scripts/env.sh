# shellcheck shell=bash
# Sourced by the other scripts: where the repository is, and where tools that need no root are put.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=${LOCKSTEP_TOOLS:-${XDG_DATA_HOME:-$HOME/.local/share}/lockstep}
export PATH="$tools/bin:$tools/go/bin:$PATH:/usr/local/go/bin"

# build compiles bin/lockstep.
build() { (cd "$root" && go build -o bin/lockstep ./cmd/lockstep); }

# The major version of LLVM that the models follow.
# shellcheck disable=SC2034
modelled=22
