#!/usr/bin/env bash
# LLVM 22.1.8: Cannot select truncate in AArch64 Instruction Selection
#
# Usage: repro.sh [LLVM_BIN]
# The status is 1 if the bug is there, 0 if it is not, and 125 if the script cannot tell, as `git bisect run` expects.
# KEEP=1 keeps its files. CPU_LIMIT is the seconds after which a program hangs. LIBS names more archives to link.
set -u
absent() { echo "OK: $*"; exit 0; }
present() { echo "BUG: $*"; exit 1; }
unknown() { echo "CANNOT TELL: $*"; exit 125; }
limited() { (ulimit -c 0 -t "${CPU_LIMIT:-10}"; "$@"; exit) }

bin=
[ $# -eq 0 ] || bin=$(cd -- "$1" && pwd)/ || unknown "$1 is no folder"
tool() {
  { [ -n "$bin" ] && command -v "$bin$1"; } || command -v "$bin$1-22" || command -v "$bin$1" ||
    { echo "there is no $bin$1" >&2; false; }
}
llc=$(tool llc) || unknown "a tool is missing"
major=$("$llc" --version | sed -n 's/.*LLVM version \([0-9]*\).*/\1/p' | head -n 1)
[ -n "$major" ] || unknown "$llc does not tell its version"
work=$(mktemp -d) && cd "$work" || unknown "there is no temporary folder"
trap 'if [ -n "${KEEP-}" ]; then echo "The files are in $work"; else rm -rf "$work"; fi' EXIT
export LLVM_DISABLE_SYMBOLIZATION=1

# spell writes the case as a major release reads it, and sets the options.
spell() {
  case $(($1 > 22 ? 22 : $1)) in
  22 | 21 | 20 | 19 | 18 | 17 | 16 | 15)
    args=( -filetype=obj -O2 -mtriple=aarch64_be-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(ptr %p, <7 x bfloat> %x, <7 x double> %x2, <7 x bfloat> %x3) {
entry:
  store <7 x bfloat> %x3, ptr %p, align 2
  ret void
}
END
    ;;
  14 | 13)
    args=( -filetype=obj -O2 -mtriple=aarch64_be-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(<7 x bfloat>* %p, <7 x bfloat> %x, <7 x double> %x2, <7 x bfloat> %x3) {
entry:
	store <7 x bfloat> %x3, <7 x bfloat>* %p, align 2
	ret void
}
END
    ;;
  *) false ;;
  esac
}
attempt() { limited "$llc" ${args[@]+"${args[@]}"} <case.ll >out 2>log; status=$?; }

# A build from the middle of a release's development may still need the spelling of the one before.
spell "$major" || unknown "LLVM $major cannot express the case"
attempt
if [ "$status" -eq 1 ] && grep -q -e '<stdin>:.*error' -e 'nknown.* pass' log && spell $((major - 1)); then attempt; fi
echo "LLVM $major: llc ${args[*]-} < case.ll"

for _ in 2 3 4 5 6; do [ "$status" -ne 0 ] || attempt; done # a use after free does not crash every time
echo "expected: it finishes, with valid output"
echo "actual:   status $status"
head -n 20 log
if [ "$status" -eq 137 ] || grep -q 'out of memory' log; then
  unknown "llc runs out of time or memory"
elif [ "$status" -gt 128 ] || grep -Eq 'Stack dump|Broken (module|function) found|machine code errors' log; then
  present "llc crashes"
fi
[ "$status" -eq 0 ] || unknown "llc refuses the case"
absent "llc finishes"
