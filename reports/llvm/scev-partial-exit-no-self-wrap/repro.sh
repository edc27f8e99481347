#!/usr/bin/env bash
# LLVM 22.1.8: one operand of an exit condition is taken to end the loop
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
    args=( -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 %m, i16 %n) #0 {
entry:
  br label %loop

loop:
  %i = phi i8 [ 4, %entry ], [ %i.n, %loop ]
  %k = phi i16 [ 0, %entry ], [ %k.n, %loop ]
  %zeros = phi i16 [ 0, %entry ], [ %zeros.n, %loop ]
  %zero = icmp eq i8 %i, 0
  %one = zext i1 %zero to i16
  %zeros.n = add i16 %zeros, %one
  %i.n = add i8 %i, 4
  %k.n = add i16 %k, 1
  %a = icmp ult i8 %i, %m
  %b = icmp ult i16 %k, %n
  %more = or i1 %a, %b
  br i1 %more, label %loop, label %done

done:
  ret i16 %zeros.n
}

attributes #0 = { mustprogress }
END
    ;;
  14 | 13)
    args=( -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 %m, i16 %n) mustprogress {
entry:
	br label %loop

loop:
	%i = phi i8 [ 4, %entry ], [ %i.n, %loop ]
	%k = phi i16 [ 0, %entry ], [ %k.n, %loop ]
	%zeros = phi i16 [ 0, %entry ], [ %zeros.n, %loop ]
	%zero = icmp eq i8 %i, 0
	%one = zext i1 %zero to i16
	%zeros.n = add i16 %zeros, %one
	%i.n = add i8 %i, 4
	%k.n = add i16 %k, 1
	%a = icmp ult i8 %i, %m
	%b = icmp ult i16 %k, %n
	%more = or i1 %a, %b
	br i1 %more, label %loop, label %done

done:
	ret i16 %zeros.n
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

printf '%s\n' 'LLVM says %i is {4,+,4}<nuw><%loop>, but <nuw> is false of it: it has wrapped in iteration 63 of %loop, where %i is 0 and no poison. It also says %i has the unsigned range [4,-3), but it is 0 in iteration 63 of %loop.' 'witness:  %m=56, %n=126' 'expected: %i = 0 in iteration 63 of %loop'
name=f awk '
  /^Classifying expressions for: / { wanted = $0 == "Classifying expressions for: @" ENVIRON["name"] && ++n == 1 }
  wanted { printf "%s%s", /^ *-->/ ? "" : "\n", $0 }' log >lines
[ -s lines ] || unknown "opt prints nothing about the function"
wrong=$(grep -E -e '^ *%i = .*-->.*\{4,\+,4\}<nuw><%loop>' lines) || absent "the wrong line is not in the output"
echo "actual:   $wrong"
present "the output has the wrong line"
