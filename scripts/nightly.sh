#!/usr/bin/env bash
# One night of fuzzing. CI runs the steps as separate jobs; "all" runs them here, one after another.
#
#   scripts/nightly.sh all          every shard and the replay on each release, then merge
#   scripts/nightly.sh shard I      fuzz shard I on each release, into $OUT/runs
#   scripts/nightly.sh replay       replay the corpus on each release, into $OUT/runs
#   scripts/nightly.sh merge        merge $OUT/runs into $OUT/report, and grow the corpus
#
# Settings come from the environment:
#   LLVM        releases or folders, separated by blanks (22)     SHARDS  (3)
#   TIME        for each shard (10m), unless CASES is set         SEED    (today's date)
#   CORPUS      a folder, made if need be (corpus)                OUT     (lockstep-out/night-SEED)
#   COMPONENTS  as for --component (all)                          LOCKSTEP  the program (built here)
#
# Only merge, and so all, exits with 1, and only for something new. Trouble is 2.
set -euo pipefail
# shellcheck source=scripts/env.sh
. "$(dirname "${BASH_SOURCE[0]}")/env.sh"

: "${LLVM:=22}" "${SHARDS:=3}" "${TIME:=10m}" "${SEED:=$(date -u +%Y%m%d)}" "${CORPUS:=corpus}"
: "${OUT:=lockstep-out/night-$SEED}" "${CASES:=}" "${COMPONENTS:=}"
read -ra releases <<<"$LLVM"

prepare() {
  mkdir -p "$CORPUS"
  [ -z "${LOCKSTEP:-}" ] || return 0
  local release options=()
  for release in "${releases[@]}"; do
    if [[ $release =~ ^[0-9]+$ ]]; then options+=(--llvm "$release"); fi
  done
  "$root/scripts/setup.sh" ${options[@]+"${options[@]}"}
  build
  LOCKSTEP=$root/bin/lockstep
}

# findings_are_fine runs a command whose status 1 is for merge to report.
findings_are_fine() { "$@" || [ $? -eq 1 ] || exit 2; }

# folder RELEASE NAME is where one run goes.
folder() { echo "$OUT/runs/llvm-${1//[^A-Za-z0-9.]/_}-$2"; }

shard() {
  local release limit=(--time "$TIME")
  [ -z "$CASES" ] || limit=(--cases "$CASES")
  for release in "${releases[@]}"; do
    findings_are_fine "$LOCKSTEP" fuzz "${limit[@]}" --seed "$SEED" --shard "$1/$SHARDS" --llvm "$release" \
      --component "$COMPONENTS" --corpus "$CORPUS" --out "$(folder "$release" "shard-$1")" >/dev/null
  done
}

replay() {
  local release
  [ -n "$(find "$CORPUS" -name '*.ll' -print -quit)" ] || return 0
  for release in "${releases[@]}"; do
    # A damaged case is in the stored run, which is where the report takes it from.
    "$LOCKSTEP" corpus run --llvm "$release" --component "$COMPONENTS" --corpus "$CORPUS" \
      --out "$(folder "$release" replay)" >&2 || [ -f "$(folder "$release" replay)/run.json" ] || exit 2
  done
}

merge() {
  local status=0 added
  "$LOCKSTEP" report "$OUT/runs" --out "$OUT/report" || status=$?
  [ -f "$OUT/report/run.json" ] || exit 2
  added=$("$LOCKSTEP" corpus add --corpus "$CORPUS" --llvm "${releases[0]}" "$OUT/report") || status=2
  printf '\nThe corpus gained %s cases.\n' "$(grep -c '^added ' <<<"$added")" | tee -a "$OUT/report/summary.md"
  [ -z "${GITHUB_STEP_SUMMARY:-}" ] || cat "$OUT/report/summary.md" >>"$GITHUB_STEP_SUMMARY"
  exit $status
}

case "${1:-all} $#" in
  "shard 2") prepare; shard "$2" ;;
  "replay 1") prepare; replay ;;
  "merge 1") prepare; merge ;;
  "all 0" | "all 1")
    prepare
    for ((i = 1; i <= SHARDS; i++)); do shard $i; done
    replay
    merge
    ;;
  *) sed -n '2,15s/^# \{0,1\}//p' "$0" >&2; exit 2 ;;
esac
