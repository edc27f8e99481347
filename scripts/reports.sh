#!/usr/bin/env bash
# Rebuilds reports/llvm from the corpus: a folder for each case that fails on the modelled release, and the index.
set -euo pipefail
# shellcheck source=scripts/env.sh
. "$(dirname "${BASH_SOURCE[0]}")/env.sh"

"$root/scripts/setup.sh"
build
cd "$root"
release=$(modelled_release)
field() { sed -n "s/^; $1: //p" "$case" | head -n 1 | sed 's/|/\\|/g; s/</\&lt;/g'; }

mkdir -p reports/llvm
find reports/llvm -mindepth 1 -delete
{
  echo "# Confirmed bugs of LLVM $release"
  cat <<'HEAD'

Each folder has the case and a draft report, with commands that need only LLVM. It says how the bug was confirmed
without lockstep's interpreter: by running LLVM's output, by LLVM's verifier, or by reading the output. The descriptions
are model-written, and no draft has been filed. LLVM's tracker was searched by topic, so a bug with "none found" may
still be known there. `scripts/reports.sh` rebuilds this folder from the corpus.

| Found | Meaning |
|---|---|
| fuzzing | A campaign hit it. Many had first been suspected from LLVM's source, and the generators were written with that knowledge. |
| real code | `check` hit it in clang's output for a library. |
| review | It was first seen in LLVM's source, and the case was written for it. |
| upstream | The case was written from the description in LLVM's tracker. |
| given | The case is older than lockstep, which detects it. |

| Bug | Kind | Found | Fails on | Upstream | What goes wrong |
|---|---|---|---|---|---|
HEAD
  for case in corpus/*/*.ll; do
    [[ $(field kind) =~ ^(wrong|crash)$ && " $(field bad) " == *" $release "* ]] || continue
    name=$(basename "$(dirname "$case")")-$(basename "$case" .ll)
    bin/lockstep bisect "$case" --llvm "$release" --out "reports/llvm/$name" >/dev/null || [ $? -eq 1 ]
    [ -d "reports/llvm/$name" ] || { echo "$case no longer fails" >&2; exit 2; }
    echo "| [$name]($name/report.md) | $(field kind) | $(field found) | $(field bad) | $(field report) | $(field cause) |"
  done
} >reports/llvm/README.md
