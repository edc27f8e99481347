#!/usr/bin/env bash
# LLVM 22.1.8: misaligned splat is loaded with a zero stride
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
    args=( -mtriple=riscv32-unknown-linux-gnu -stop-after=finalize-isel )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define <2 x i64> @f(ptr %p) #0 {
  %v = load <2 x i64>, ptr %p, align 1
  %r = shufflevector <2 x i64> %v, <2 x i64> poison, <2 x i32> <i32 1, i32 1>
  ret <2 x i64> %r
}

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
END
    ;;
  14 | 13)
    args=( -mtriple=riscv32-unknown-linux-gnu -stop-after=finalize-isel )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define <2 x i64> @f(<2 x i64>* %p) nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" {
0:
	%v = load <2 x i64>, <2 x i64>* %p, align 1
	%r = shufflevector <2 x i64> %v, <2 x i64> poison, <2 x i32> <i32 1, i32 1>
	ret <2 x i64> %r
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

[ "$status" -eq 0 ] || { head -n 20 log; unknown "llc fails with status $status"; }

printf '%s\n' 'PseudoVLSE64_V_M1 moves 8-byte elements at an address only known to be a multiple of 1, which may trap without +unaligned-vector-mem. %v = load <2 x i64>, ptr %p, align 1' 'witness:  %p=&a[0]; a: 17 bytes of count 2229, a[0..]=dd de df e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 ea eb ec' 'expected: an access in elements of at most 8 bits'
cp out lines
[ -s lines ] || unknown "llc prints nothing about the function"
wrong=$(grep -E -e 'PseudoVLSE64_V_M1 .*align 1[,)]' lines) || absent "the wrong line is not in the output"
echo "actual:   $wrong"
present "the output has the wrong line"
