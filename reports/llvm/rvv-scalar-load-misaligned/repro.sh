#!/usr/bin/env bash
# LLVM 22.1.8: misaligned vector access keeps its element width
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
  22)
    args=( -mtriple=riscv64-unknown-linux-gnu -stop-after=finalize-isel )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <1 x i16> @f(<1 x ptr> %p) #0 {
  %x = call <1 x i16> @llvm.masked.gather.v1i16.v1p0(<1 x ptr> align 1 %p, <1 x i1> splat (i1 true), <1 x i16> zeroinitializer)
  ret <1 x i16> %x
}

declare <1 x i16> @llvm.masked.gather.v1i16.v1p0(<1 x ptr>, <1 x i1>, <1 x i16>)

attributes #0 = { "target-features"="+v,+unaligned-scalar-mem" }
END
    ;;
  21 | 20 | 19 | 18)
    args=( -mtriple=riscv64-unknown-linux-gnu -stop-after=finalize-isel )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <1 x i16> @f(<1 x ptr> %p) #0 {
  %x = call <1 x i16> @llvm.masked.gather.v1i16.v1p0(<1 x ptr> %p, i32 1, <1 x i1> splat (i1 true), <1 x i16> zeroinitializer)
  ret <1 x i16> %x
}

declare <1 x i16> @llvm.masked.gather.v1i16.v1p0(<1 x ptr>, i32, <1 x i1>, <1 x i16>)

attributes #0 = { "target-features"="+v,+unaligned-scalar-mem" }
END
    ;;
  17 | 16 | 15)
    args=( -mtriple=riscv64-unknown-linux-gnu -stop-after=finalize-isel )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <1 x i16> @f(<1 x ptr> %p) #0 {
  %x = call <1 x i16> @llvm.masked.gather.v1i16.v1p0(<1 x ptr> %p, i32 1, <1 x i1> <i1 true>, <1 x i16> zeroinitializer)
  ret <1 x i16> %x
}

declare <1 x i16> @llvm.masked.gather.v1i16.v1p0(<1 x ptr>, i32, <1 x i1>, <1 x i16>)

attributes #0 = { "target-features"="+v,+unaligned-scalar-mem" }
END
    ;;
  14 | 13)
    args=( -mtriple=riscv64-unknown-linux-gnu -stop-after=finalize-isel )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <1 x i16> @f(<1 x i8*> %p) "target-features"="+v,+unaligned-scalar-mem" {
0:
	%typed.cast1 = bitcast <1 x i8*> %p to <1 x i16*>
	%x = call <1 x i16> @llvm.masked.gather.v1i16.v1p0i16(<1 x i16*> %typed.cast1, i32 1, <1 x i1> <i1 true>, <1 x i16> zeroinitializer)
	ret <1 x i16> %x
}

declare <1 x i16> @llvm.masked.gather.v1i16.v1p0i16(<1 x i16*> %0, i32 %1, <1 x i1> %2, <1 x i16> %3)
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

printf '%s\n' 'PseudoVLE16_V_MF4 moves 2-byte elements at an address only known to be a multiple of 1, which may trap without +unaligned-vector-mem. %x = call <1 x i16> @llvm.masked.gather.v1i16.v1p0(<1 x ptr> align 1 %p, <1 x i1> splat (i1 true), <1 x i16> zeroinitializer)' 'witness:  %p=<&a[0]>; a: 3 bytes of count 1231, a[0..]=63 64, at 0x6001affd' 'expected: an access in elements of at most 8 bits'
cp out lines
[ -s lines ] || unknown "llc prints nothing about the function"
wrong=$(grep -E -e 'PseudoVLE16_V_MF4 .*align 1[,)]' lines) || absent "the wrong line is not in the output"
echo "actual:   $wrong"
present "the output has the wrong line"
