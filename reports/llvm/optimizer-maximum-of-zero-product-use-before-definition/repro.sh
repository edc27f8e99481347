#!/usr/bin/env bash
# LLVM 22.1.8: Instruction does not dominate all uses! in instcombine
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
opt=$(tool opt) || unknown "a tool is missing"
major=$("$opt" --version | sed -n 's/.*LLVM version \([0-9]*\).*/\1/p' | head -n 1)
[ -n "$major" ] || unknown "$opt does not tell its version"
work=$(mktemp -d) && cd "$work" || unknown "there is no temporary folder"
trap 'if [ -n "${KEEP-}" ]; then echo "The files are in $work"; else rm -rf "$work"; fi' EXIT
export LLVM_DISABLE_SYMBOLIZATION=1

# spell writes the case as a major release reads it, and sets the options.
spell() {
  case $(($1 > 22 ? 22 : $1)) in
  22 | 21 | 20 | 19 | 18 | 17)
    args=( -S -passes='instcombine<no-verify-fixpoint>' -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define nofpclass(nan) double @f(double %x) {
entry:
  %fmul = fmul double %x, 0.000000e+00
  %call = call double @llvm.maximum.f64(double %fmul, double 0xC340000000000000)
  ret double %call
}

declare double @llvm.maximum.f64(double, double)
END
    ;;
  16 | 15)
    args=( -S -passes='instcombine<no-verify-fixpoint>' -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define double @f(double %x) {
entry:
  %fmul = fmul double %x, 0.000000e+00
  %call = call double @llvm.maximum.f64(double %fmul, double 0xC340000000000000)
  ret double %call
}

declare double @llvm.maximum.f64(double, double)
END
    ;;
  14 | 13)
    args=( -S -passes='instcombine<no-verify-fixpoint>' -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define double @f(double %x) {
entry:
	%fmul = fmul double %x, 0.000000e+00
	%call = call double @llvm.maximum.f64(double %fmul, double 0xC340000000000000)
	ret double %call
}

declare double @llvm.maximum.f64(double %0, double %1)
END
    ;;
  *) false ;;
  esac
}
attempt() { limited "$opt" ${args[@]+"${args[@]}"} <case.ll >out 2>log; status=$?; }

# A build from the middle of a release's development may still need the spelling of the one before.
spell "$major" || unknown "LLVM $major cannot express the case"
attempt
if [ "$status" -eq 1 ] && grep -q -e '<stdin>:.*error' -e 'nknown.* pass' log && spell $((major - 1)); then attempt; fi
echo "LLVM $major: opt ${args[*]-} < case.ll"

for _ in 2 3 4 5 6; do [ "$status" -ne 0 ] || attempt; done # a use after free does not crash every time
echo "expected: it finishes, with valid output"
echo "actual:   status $status"
head -n 20 log
if [ "$status" -eq 137 ] || grep -q 'out of memory' log; then
  unknown "opt runs out of time or memory"
elif [ "$status" -gt 128 ] || grep -Eq 'Stack dump|Broken (module|function) found|machine code errors' log; then
  present "opt crashes"
fi
[ "$status" -eq 0 ] || unknown "opt refuses the case"
"$opt" -disable-output <out || present "opt rejects its own output"
absent "opt finishes"
