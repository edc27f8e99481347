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
  22 | 21 | 20 | 19 | 18 | 17 | 16 | 15)
    args=( -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %x, %entry ], [ %add, %loop2 ]
  %add = add i8 %phi, 1
  br i1 false, label %loop2, label %exit

loop2:
  %phi2 = phi i8 [ 1, %loop2 ], [ 0, %loop ]
  %add2 = add i8 %phi2, 1
  %add3 = add nuw i8 %phi, %add2
  %cmp = icmp sle i8 %add3, 0
  br i1 %cmp, label %loop2, label %loop

exit:
  ret void
}
END
    ;;
  14 | 13)
    args=( -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x) {
entry:
	br label %loop

loop:
	%phi = phi i8 [ %x, %entry ], [ %add, %loop2 ]
	%add = add i8 %phi, 1
	br i1 false, label %loop2, label %exit

loop2:
	%phi2 = phi i8 [ 1, %loop2 ], [ 0, %loop ]
	%add2 = add i8 %phi2, 1
	%add3 = add nuw i8 %phi, %add2
	%cmp = icmp sle i8 %add3, 0
	br i1 %cmp, label %loop2, label %loop

exit:
	ret void
}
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

printf '%s\n' 'LLVM says (1 + %x)<nuw> is <nuw> wherever its operands are defined, but it wraps with the operands [1 -1]. Go says (1 + %x)<nuw> is <nuw> wherever its operands are defined, but it wraps with the operands [1 -1]. Input: %x=-1' 'witness:  %x=-1' 'expected: it wraps with the operands [1 -1]'
name=f awk '
  /^Classifying expressions for: / { wanted = $0 == "Classifying expressions for: @" ENVIRON["name"] && ++n == 1 }
  wanted { printf "%s%s", /^ *-->/ ? "" : "\n", $0 }' log >lines
[ -s lines ] || unknown "opt prints nothing about the function"
wrong=$(grep -E -e '\(1 \+ %x\)<nuw>' lines) || absent "the wrong line is not in the output"
echo "actual:   $wrong"
present "the output has the wrong line"
