#!/usr/bin/env bash
# Brings reports/llvm up to date with the corpus: a folder for each bug of LLVM 22, and the index.
# It builds only the folders whose case has changed in a way that they show, or with --all every one. Each new
# repro.sh must show its bug.
set -euo pipefail
# shellcheck source=scripts/env.sh
. "$(dirname "${BASH_SOURCE[0]}")/env.sh"
export LC_ALL=C

build
cd "$root"
out=reports/llvm
sums=$out/cases.sha256
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out"
if [ "${1-}" = --all ] || [ ! -f "$sums" ]; then : >"$sums"; fi
touch "$work/sums" "$work/rows"
status=0

field() { sed -n "/^; $1: /{s///p;q}" "$2"; }
record() { sed -n "s/^  \"$1\": \"\(.*\)\",\{0,1\}$/\1/p" "$dir/finding.json"; }
folder_of() { echo "${1#corpus/}" | sed 's/\.ll$//; s|/|-|g'; }

# bug_of prints the folder of the bug that a case shows.
bug_of() {
  local first
  first=$(field bug "$1")
  case $first in
    "") folder_of "$1" ;;
    */*) folder_of "$first" ;;
    *) folder_of "$(dirname "$1")/$first" ;;
  esac
}

# rebuild tries every installed release unless the header already names older ones.
rebuild() {
  local releases=(--llvm 22) shown=0
  [[ "$(field bad "$case") $(field good "$case")" =~ 1[0-9]|2[01] ]] || releases=()
  rm -rf "$dir"
  bin/lockstep bisect "$case" ${releases[@]+"${releases[@]}"} --jobs "${JOBS:-1}" --out "$dir" >/dev/null 2>"$work/log" || true
  [ -f "$dir/repro.sh" ] || { cat "$work/log" >&2; echo "$case does not fail on this machine" >&2; return 1; }
  CPU_LIMIT=2 "$dir/repro.sh" >"$work/log" 2>&1 || shown=$?
  [ "$shown" -eq 1 ] || { cat "$work/log" >&2; echo "$dir/repro.sh exits with $shown" >&2; rm -rf "$dir"; return 1; }
}

# First cases come before further ones, which stand in only for a first case that LLVM 22 gets right.
mapfile -t cases < <(grep -lE '^; kind: (wrong|crash)$' corpus/*/*.ll | xargs grep -lE '^; bad:.* 22( |$)')
for case in $(grep -L '^; bug:' "${cases[@]}") $(grep -l '^; bug:' "${cases[@]}"); do
  name=$(bug_of "$case")
  dir=$out/$name
  if grep -q " $name\$" "$work/sums"; then
    echo "$name	$case" >>"$work/further"
    continue
  fi
  sum="$(grep -vE '^; (defuse|found|since|covers|acknowledged|reopened):' "$case" | sha256sum | cut -c1-16) $name"
  if ! grep -qxF "$sum" "$sums" || [ ! -f "$dir/repro.sh" ]; then
    echo "$name"
    rebuild || { status=2; continue; }
    echo "$sum" >>"$sums" # an interrupted run keeps what it has built
  fi
  echo "$sum" >>"$work/sums"
  printf '%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n' "$name" "$(record kind)" "$(record impact)" "$(field found "$case")" \
    "$(field bad "$dir/case.ll")" "$(field good "$dir/case.ll")" "$(field report "$case")" "$(field cause "$case")" \
    >>"$work/rows"
done
sort -k2 "$work/sums" >"$sums"
for dir in "$out"/*/; do
  grep -q " $(basename "$dir")\$" "$sums" || rm -rf "$dir"
done
touch "$work/further"
awk -F '\t' -f scripts/reports.awk "$work/further" "$work/rows" >"$out/README.md"
exit "$status"
