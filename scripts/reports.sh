#!/usr/bin/env bash
# Rebuilds reports/llvm from the corpus: a folder for each case that fails on LLVM 22, and the index.
set -euo pipefail
# shellcheck source=scripts/env.sh
. "$(dirname "${BASH_SOURCE[0]}")/env.sh"

"$root/scripts/setup.sh"
build
cd "$root"
field() { sed -n "s/^; $1: //p" "$case" | head -n 1 | sed 's/|/\\|/g; s/</\&lt;/g'; }

mkdir -p reports/llvm
find reports/llvm -mindepth 1 -delete
{
  cat <<'HEAD'
# Confirmed bugs of LLVM 22

Each folder has the case and a draft report, with commands that need only LLVM. For a bug that was not given, it says
how it was confirmed without the interpreter, often by reading LLVM's output. The descriptions are model-written, no draft
has been filed, and where it says "not searched" the bug may be known upstream. `scripts/reports.sh` rebuilds this
folder from the corpus.

"Fuzzing" means that a campaign hit the bug; many of those had first been suspected from LLVM's source, and the
generators were written with that knowledge. "Review" means that it is known from the source alone. "Given" means that
the case is older than lockstep, which detects it.

| Bug | Kind | Found | Fails on | Upstream | What goes wrong |
|---|---|---|---|---|---|
HEAD
  for case in corpus/*/*.ll; do
    [[ $(field kind) =~ ^(wrong|crash)$ && " $(field bad) " == *" 22 "* ]] || continue
    name=$(basename "$(dirname "$case")")-$(basename "$case" .ll)
    bin/lockstep bisect "$case" --llvm 22 --out "reports/llvm/$name" >/dev/null || [ $? -eq 1 ]
    [ -d "reports/llvm/$name" ] || { echo "$case no longer fails" >&2; exit 2; }
    echo "| [$name]($name/report.md) | $(field kind) | $(field found) | $(field bad) | $(field report) | $(field cause) |"
  done
} >reports/llvm/README.md
