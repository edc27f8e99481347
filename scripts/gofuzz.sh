#!/usr/bin/env bash
# Coverage-guided fuzzing of lockstep's own Go code with go-fuzz. What it keeps for a component is then judged against
# LLVM and offered to the corpus.
#
#   scripts/gofuzz.sh [ENTRY...]     entries are the Fuzz functions of internal/entry, in lower case (all)
#
# Settings come from the environment: SECONDS_EACH (60), CORPUS (corpus), OUT (lockstep-out/gofuzz).
# The status is 1 if go-fuzz crashed the Go code or the corpus gained a bug.
set -euo pipefail
# shellcheck source=scripts/env.sh
. "$(dirname "${BASH_SOURCE[0]}")/env.sh"

: "${SECONDS_EACH:=60}" "${CORPUS:=corpus}" "${OUT:=lockstep-out/gofuzz}"
mkdir -p "$CORPUS" "$OUT"
OUT=$(cd "$OUT" && pwd)
"$root/scripts/setup.sh"
build
lockstep=$root/bin/lockstep

# instrument ZIP PACKAGES: builds the entries, with coverage of the packages that match the pattern.
instrument() (
  echo "instrumenting ${1##*/}" >&2
  source=$(mktemp -d)
  trap 'rm -rf "$source"' EXIT
  cd "$root"
  go build -o "$OUT/go-fuzz" github.com/dvyukov/go-fuzz/go-fuzz
  cp -R go.mod go.sum corpus fuzz impl internal oracle reports "$source"
  cd "$source"
  # go-fuzz-build cannot embed by pattern, and no entry reads those files.
  grep -rl '^//go:embed .*\*' --include='*.go' . | xargs sed -i.orig '/^\/\/go:embed /d'
  others=$(go list -deps ./internal/entry | grep -vE "lockstep/($2|internal/entry)")
  # It builds outside the module, where Go would fall back on an old language version.
  GOFLAGS="$(go env GOFLAGS) -gcflags=all=-lang=go$(go list -m -f '{{.GoVersion}}' | cut -d. -f1,2)" \
    go tool go-fuzz-build -preserve "$(paste -sd, - <<<"$others")" -o "$1" ./internal/entry
)

# Instrumenting takes minutes, so it is done again only when the code has changed.
version=$(cd "$root" && find go.sum corpus fuzz impl internal oracle reports -name '*.go' -o -name go.sum | sort |
  xargs cat | cksum)
if [ "$(cat "$OUT/version" 2>/dev/null)" != "$version" ]; then
  rm -f "$OUT"/*.zip
  echo "$version" >"$OUT/version"
fi

functions=$(sed -n 's/^func Fuzz\([A-Za-z]*\)(data .*/\1/p' "$root/internal/entry/entry.go")
entries=("$@")
[ $# -gt 0 ] || read -ra entries <<<"$(tr '[:upper:]\n' '[:lower:] ' <<<"$functions")"

status=0
for entry in "${entries[@]}"; do
  function=$(grep -ix -- "$entry" <<<"$functions") || { echo "no entry is called $entry" >&2; exit 2; }
  work=$OUT/$entry
  mkdir -p "$work/corpus"
  case $entry in
    parser) for case in "$root"/corpus/*/*.ll; do cp "$case" "$work/corpus/$(basename "${case%/*}")-${case##*/}"; done ;;
    scevreader) cp "$root"/oracle/llvm/scevprint/testdata/*.txt "$work/corpus" ;;
    mirreader) cp "$root"/oracle/llvm/mir/testdata/*.mir "$work/corpus" ;;
  esac
  # Only the code under test guides the search. Shortening the bytes of a generator gives another program, not a smaller
  # one, so no time is spent on it.
  case $entry in
    parser | *reader) zip=$OUT/readers.zip guides='impl/ir|oracle/llvm/(mir|scevprint)' minimize=2s ;;
    *) zip=$OUT/models.zip guides='impl/(scev|addrmode|arm|mve|rvv|dag|analysis|internal)' minimize=1ms ;;
  esac
  [ -f "$zip" ] || instrument "$zip" "$guides"
  # go-fuzz runs until it is interrupted. It spends thousands of runs on the bits of each fresh input before it
  # explores again, but not on those that it finds at its start, so several short rounds reach further than one.
  round=$((SECONDS_EACH / 20 > 10 ? SECONDS_EACH / 20 : 10))
  for ((left = SECONDS_EACH; left > 0; left -= round)); do
    timeout -s INT -k 20 $((left < round ? left : round)) "$OUT/go-fuzz" -bin "$zip" -func "Fuzz$function" \
      -workdir "$work" -minimize "$minimize" -sonar=false >"$work/log" 2>&1 || [ $? -ge 124 ] ||
      { cat "$work/log" >&2; exit 2; }
  done
  echo "$entry: go-fuzz keeps $(find "$work/corpus" -type f | wc -l) inputs"
  # One fault gives hundreds of crashers, whose messages differ only after their cause.
  for crash in "$work"/crashers/*.output; do
    [ -f "$crash" ] || continue
    echo "$entry: $(head -n 1 "$crash") (crasher ${crash%.output})"
  done | sort -s -u -t: -k1,3
  if compgen -G "$work/crashers/*.output" >/dev/null; then status=1; fi

  case $entry in parser | *reader) continue ;; esac
  rm -rf "$work/programs"
  for kept in corpus crashers; do
    "$lockstep" gen --component "$entry" --bytes "$work/$kept" --out "$work/programs"
  done
  [ -d "$work/programs" ] || continue
  "$lockstep" corpus add --corpus "$CORPUS" "$work/programs" >"$work/added"
  echo "$entry: the corpus gained $(grep -c '^added ' "$work/added") cases"
  if grep -E '^added .*: (wrong|crash|impl-wrong)$' "$work/added"; then status=1; fi
done
exit $status
