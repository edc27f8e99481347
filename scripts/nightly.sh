#!/usr/bin/env bash
# One night of fuzzing. CI runs the steps as separate jobs; "all" runs them here, one after another.
#
#   scripts/nightly.sh all          every shard and the replay on each release, then merge
#   scripts/nightly.sh shard I      fuzz shard I on each release, into $OUT/runs
#   scripts/nightly.sh replay       replay the corpus on each release, into $OUT/runs
#   scripts/nightly.sh merge        merge $OUT/runs into $OUT/report, and update the corpus
#
# Settings come from the environment:
#   LLVM        releases or folders, separated by blanks (the modelled release)
#   LABEL       a name for the build, if there is one, as for --label
#   TIME        for each shard (10m), unless CASES is set         SHARDS  (3)
#   COMPONENTS  as for --component (all)                          SEED    (today's date)
#   PIPELINE    words to put after --, such as opt -passes=licm   OUT     (lockstep-out/night-SEED)
#   CORPUS      a folder, made if need be (corpus)                HISTORY (history.jsonl beside OUT)
#   SEEDS       tests to mutate, a file or folder on each line    LOCKSTEP (the program; built if need be)
#   SINCE       a commit: mutate the tests that have changed since, of those in SEEDS if that is set
#   BASELINE    as for --baseline. The corpus is then neither replayed nor changed.
#
# Only merge, and so all, exits with 1, and only for a new or returning bug. Trouble is 2, and leaves the corpus alone.
set -euo pipefail
# shellcheck source=scripts/env.sh
. "$(dirname "${BASH_SOURCE[0]}")/env.sh"

named=${LLVM+yes} # only then can merge know which releases to expect
: "${LLVM=$modelled}" "${SHARDS:=3}" "${TIME:=10m}" "${SEED:=$(date -u +%Y%m%d)}" "${CORPUS:=corpus}"
: "${OUT:=lockstep-out/night-$SEED}" "${CASES:=}" "${COMPONENTS:=}" "${LABEL:=}" "${PIPELINE:=}"
: "${HISTORY:=$(dirname "$OUT")/history.jsonl}" "${SEEDS:=}" "${SINCE:=}" "${BASELINE:=}"
read -ra releases <<<"$LLVM"
[ ! -d "$LLVM" ] || releases=("$LLVM") # one folder, which may have blanks in its name
read -ra pipeline <<<"$PIPELINE"
status=0

refuse() { echo "nightly.sh: $1" >&2; exit 2; }
[ ${#releases[@]} -gt 0 ] || refuse "LLVM is empty; give a major version or a folder, or leave it unset"
[ -z "$LABEL" ] || [ ${#releases[@]} -eq 1 ] || refuse "LABEL names one build, but LLVM lists several"

# prepare RELEASE... installs those that are major versions, and builds the program.
prepare() {
  mkdir -p "$CORPUS" || exit 2
  [ -z "${LOCKSTEP:-}" ] || return 0
  local release options=()
  for release in "$@" "$BASELINE"; do
    if [[ $release =~ ^[0-9]+$ ]]; then options+=(--llvm "$release"); fi
  done
  "$root/scripts/setup.sh" ${options[@]+"${options[@]}"} || exit 2
  LOCKSTEP=$root/lockstep # in a release archive
  [ ! -f "$root/go.mod" ] || { LOCKSTEP=$root/bin/lockstep && build; } || exit 2
}

# on RELEASE WORDS... runs lockstep on a build. Its status 1 is for merge to report.
on() {
  "$LOCKSTEP" --llvm "$1" ${LABEL:+--label "$LABEL"} "${@:2}" || [ $? -eq 1 ] || status=2
}

# folder RELEASE NAME is where one run goes.
folder() { echo "$OUT/runs/llvm-${1//[^A-Za-z0-9.]/_}-$2"; }

# tests prints the seeds, one on each line.
tests() {
  local path paths=()
  while IFS= read -r path; do [ -z "$path" ] || paths+=("$path"); done <<<"$SEEDS"
  if [ -z "$SINCE" ]; then
    [ ${#paths[@]} -eq 0 ] || printf '%s\n' "${paths[@]}"
    return
  fi
  git diff -z --name-only --relative --diff-filter=d --end-of-options "$SINCE...HEAD" -- ${paths[@]+"${paths[@]}"} |
    tr '\0' '\n' | sed -n '/\.ll$/p'
}

shard() {
  local release path seeds options=(--time "$TIME")
  [ -z "$CASES" ] || options=(--cases "$CASES")
  [ -z "$BASELINE" ] || options+=(--baseline "$BASELINE")
  seeds=$(tests) || refuse "git cannot tell what has changed since $SINCE; check out enough history"
  [ -z "$SINCE" ] || [ -n "$seeds" ] || echo "No test has changed since $SINCE, so the programs are generated."
  while IFS= read -r path; do [ -z "$path" ] || options+=("--seeds=$path"); done <<<"$seeds"
  for release in "${releases[@]}"; do
    on "$release" fuzz "${options[@]}" --seed "$SEED" --shard "$1/$SHARDS" --component "$COMPONENTS" --corpus "$CORPUS" \
      --out "$(folder "$release" "shard-$1")" -- ${pipeline[@]+"${pipeline[@]}"} >/dev/null
  done
}

replay() {
  local release before
  [ -z "$BASELINE" ] || return 0
  [ -n "$(find "$CORPUS/" -name '*.ll' -print -quit)" ] || return 0
  for release in "${releases[@]}"; do
    before=$status
    on "$release" corpus run --component "$COMPONENTS" --corpus "$CORPUS" --out "$(folder "$release" replay)" >/dev/null
    # Once the run is stored, the report says what is wrong with it. To have no case of these components is not.
    [ ! -f "$(folder "$release" replay)/run.json" ] || status=$before
  done
}

merge() {
  local release found=0 expected=() changes=$OUT/report/corpus.txt
  local outcome="The night is incomplete, so the corpus stays as it was."
  for release in "${releases[@]}"; do
    [ -z "$named" ] || expected+=("$(folder "$release" shard-1)")
  done
  "$LOCKSTEP" report "$OUT/runs" ${expected[@]+"${expected[@]}"} --out "$OUT/report" --history "$HISTORY" || found=$?
  [ -f "$OUT/report/run.json" ] || exit 2
  [ $found -le 1 ] || status=2
  if [ $status -eq 0 ] && [ -n "$BASELINE" ]; then
    outcome="New is what the baseline gets right. The corpus stays as it was."
  elif [ $status -eq 0 ]; then
    on "${releases[0]}" corpus record --corpus "$CORPUS" "$OUT/report" >"$changes"
    on "${releases[0]}" corpus add --corpus "$CORPUS" "$OUT/report" >>"$changes"
    outcome="The corpus gained $(grep -c '^added ' "$changes" || true) cases."
  fi
  echo "$outcome" | tee -a "$OUT/report/summary.md"
  [ -z "${GITHUB_STEP_SUMMARY:-}" ] || cat "$OUT/report/summary.md" >>"$GITHUB_STEP_SUMMARY"
  [ $status -ne 0 ] || status=$found
}

case "${1:-all} $#" in
  "shard 2") prepare "${releases[@]}"; shard "$2" ;;
  "replay 1") prepare "${releases[@]}"; replay ;;
  "merge 1") prepare "${releases[0]}"; merge ;;
  "all 0" | "all 1")
    [ ! -e "$OUT/runs" ] || refuse "$OUT holds a night already; set another SEED or OUT, or remove it"
    named=yes
    prepare "${releases[@]}"
    for ((i = 1; i <= SHARDS; i++)); do shard $i; done
    replay
    merge
    ;;
  *) sed -n '2,20s/^# \{0,1\}//p' "$0" >&2; exit 2 ;;
esac
exit $status
