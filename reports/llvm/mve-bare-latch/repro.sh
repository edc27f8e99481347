#!/usr/bin/env bash
# LLVM 22.1.8: increment inserted into a latch with no room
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
  22)
    args=( -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(ptr %p, ptr %out) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %latch ]
  %o = mul <4 x i32> %iv, splat (i32 3)
  %a = getelementptr i64, ptr %p, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %latch

latch:
  br label %loop

exit:
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)
END
    ;;
  21 | 20 | 19 | 18)
    args=( -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(ptr %p, ptr %out) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %latch ]
  %o = mul <4 x i32> %iv, splat (i32 3)
  %a = getelementptr i64, ptr %p, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %a, i32 4, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %latch

latch:
  br label %loop

exit:
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, i32, <4 x i1>, <4 x i32>)
END
    ;;
  17 | 16 | 15)
    args=( -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(ptr %p, ptr %out) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %latch ]
  %o = mul <4 x i32> %iv, <i32 3, i32 3, i32 3, i32 3>
  %a = getelementptr i64, ptr %p, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %a, i32 4, <4 x i1> <i1 true, i1 true, i1 true, i1 true>, <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add <4 x i32> %iv, <i32 4, i32 4, i32 4, i32 4>
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %latch

latch:
  br label %loop

exit:
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, i32, <4 x i1>, <4 x i32>)
END
    ;;
  14 | 13)
    args=( -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(i64* %p, <4 x i32>* %out) {
entry:
	br label %loop

loop:
	%i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
	%iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %latch ]
	%o = mul <4 x i32> %iv, <i32 3, i32 3, i32 3, i32 3>
	%a = getelementptr i64, i64* %p, <4 x i32> %o
	%typed.cast1 = bitcast <4 x i64*> %a to <4 x i32*>
	%g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0i32(<4 x i32*> %typed.cast1, i32 4, <4 x i1> <i1 true, i1 true, i1 true, i1 true>, <4 x i32> poison)
	store <4 x i32> %g, <4 x i32>* %out, align 4
	%iv.next = add <4 x i32> %iv, <i32 4, i32 4, i32 4, i32 4>
	%i.next = add i32 %i, 1
	%done = icmp eq i32 %i.next, 3
	br i1 %done, label %exit, label %latch

latch:
	br label %loop

exit:
	ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0i32(<4 x i32*> %0, i32 %1, <4 x i1> %2, <4 x i32> %3)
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
