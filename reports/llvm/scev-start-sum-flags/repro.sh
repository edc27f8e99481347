#!/usr/bin/env bash
# LLVM 22.1.8: false flag on a sum in scalar-evolution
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
  22 | 21 | 20 | 19)
    args=( -passes='print<scalar-evolution>' -disable-output -mtriple=aarch64-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-linux-gnu"

define void @f(i8 %x, ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 1, %entry ], [ %add, %bb ]
  %add = add i8 %phi, 1
  br i1 true, label %exit, label %bb

bb:
  %load = load ptr, ptr %p, align 1
  %gep = getelementptr nuw i8, ptr %load, i8 %x
  %gep2 = getelementptr nuw [4 x i64], ptr %gep, i8 %phi, i64 0
  call void @observe.p0(ptr noundef %gep2)
  br label %loop

exit:
  ret void
}

declare void @observe.p0(ptr) #0

attributes #0 = { nounwind willreturn }
END
    ;;
  18 | 17 | 16 | 15)
    args=( -passes='print<scalar-evolution>' -disable-output -mtriple=aarch64-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-linux-gnu"

define void @f(i8 %x, ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 1, %entry ], [ %add, %bb ]
  %add = add i8 %phi, 1
  br i1 true, label %exit, label %bb

bb:
  %load = load ptr, ptr %p, align 1
  %gep = getelementptr i8, ptr %load, i8 %x
  %gep2 = getelementptr [4 x i64], ptr %gep, i8 %phi, i64 0
  call void @observe.p0(ptr noundef %gep2)
  br label %loop

exit:
  ret void
}

declare void @observe.p0(ptr) #0

attributes #0 = { nounwind willreturn }
END
    ;;
  14 | 13)
    args=( -passes='print<scalar-evolution>' -disable-output -mtriple=aarch64-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-linux-gnu"

define void @f(i8 %x, i8** %p) {
entry:
	br label %loop

loop:
	%phi = phi i8 [ 1, %entry ], [ %add, %bb ]
	%add = add i8 %phi, 1
	br i1 true, label %exit, label %bb

bb:
	%load = load i8*, i8** %p, align 1
	%gep = getelementptr i8, i8* %load, i8 %x
	%typed.cast1 = bitcast i8* %gep to [4 x i64]*
	%gep2 = getelementptr [4 x i64], [4 x i64]* %typed.cast1, i8 %phi, i64 0
	%typed.cast2 = bitcast i64* %gep2 to i8*
	call void @observe.p0(i8* noundef %typed.cast2)
	br label %loop

exit:
	ret void
}

declare void @observe.p0(i8* %0) nounwind willreturn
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

[ "$status" -eq 0 ] || { head -n 20 log; unknown "opt fails with status $status"; }

printf '%s\n' 'LLVM says (32 + (sext i8 %x to i64))<nuw><nsw> is <nuw> wherever its operands are defined, but it wraps with the operands [32 -7]. Go says (32 + (sext i8 %x to i64))<nuw><nsw> is <nuw> wherever its operands are defined, but it wraps with the operands [32 -7]. Input: %x=-7, %p=&a[0]; a: 128 bytes of noise 2765' 'witness:  %x=-7, %p=&a[0]; a: 128 bytes of noise 2765' 'expected: it wraps with the operands [32 -7]'
name=f awk '
  /^Classifying expressions for: / { wanted = $0 == "Classifying expressions for: @" ENVIRON["name"] && ++n == 1 }
  wanted { printf "%s%s", /^ *-->/ ? "" : "\n", $0 }' log >lines
[ -s lines ] || unknown "opt prints nothing about the function"
wrong=$(grep -E -e '\(32 \+ \(sext i8 %x to i64\)\)<nuw><nsw>' lines) || absent "the wrong line is not in the output"
echo "actual:   $wrong"
present "the output has the wrong line"
