#!/usr/bin/env bash
# LLVM 22.1.8: misaligned masked, strided or indexed access keeps its element width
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
    args=( -mtriple=riscv64-unknown-linux-gnu -stop-after=finalize-isel )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <4 x i32> @f(ptr %p, <4 x i1> %m) #0 {
  %v = call <4 x i32> @llvm.vp.load.v4i32.p0(ptr align 1 %p, <4 x i1> %m, i32 4)
  ret <4 x i32> %v
}

declare <4 x i32> @llvm.vp.load.v4i32.p0(ptr, <4 x i1>, i32)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
END
    ;;
  14)
    args=( -mtriple=riscv64-unknown-linux-gnu -stop-after=finalize-isel )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <4 x i32> @f(i8* %p, <4 x i1> %m) nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" {
0:
	%typed.cast1 = bitcast i8* %p to <4 x i32>*
	%v = call <4 x i32> @llvm.vp.load.v4i32.p0v4i32(<4 x i32>* align 1 %typed.cast1, <4 x i1> %m, i32 4)
	ret <4 x i32> %v
}

declare <4 x i32> @llvm.vp.load.v4i32.p0v4i32(<4 x i32>* %0, <4 x i1> %1, i32 %2)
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

printf '%s\n' 'PseudoVLE32_V_M1_MASK moves 4-byte elements at an address only known to be a multiple of 1, which may trap without +unaligned-vector-mem. %v = call <4 x i32> @llvm.vp.load.v4i32.p0(ptr align 1 %p, <4 x i1> %m, i32 4)' 'witness:  %p=&a[0], %m=<false, false, true, false>; a: 13 bytes of noise 3569, a[8..]=4f e6 3e 7e, at 0x6001aff3' 'expected: an access in elements of at most 8 bits'
cp out lines
[ -s lines ] || unknown "llc prints nothing about the function"
wrong=$(grep -E -e 'PseudoVLE32_V_M1_MASK .*align 1[,)]' lines) || absent "the wrong line is not in the output"
echo "actual:   $wrong"
present "the output has the wrong line"
