#!/usr/bin/env bash
# LLVM 22.1.8: Instruction does not dominate all uses! in slp-vectorizer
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
    args=( -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %mul = mul i8 0, 0
  %shl = shl i8 0, 0
  %shl2 = shl i8 0, 0
  %mul2 = mul i8 0, 0
  %or = or i8 0, 0
  %add = add i8 %or, 0
  %mul3 = mul i8 0, 0
  %cmp = icmp ule i8 %mul, %shl
  %select = select i1 %cmp, i8 %mul, i8 %shl
  %cmp2 = icmp ule i8 %select, %shl2
  %select2 = select i1 %cmp2, i8 %select, i8 %shl2
  %cmp3 = icmp ule i8 %select2, %shl
  %select3 = select i1 %cmp3, i8 %select2, i8 %shl
  %cmp4 = icmp ule i8 %select3, %shl2
  %select4 = select i1 %cmp4, i8 %select3, i8 %shl2
  %cmp5 = icmp ule i8 %select4, %mul2
  %select5 = select i1 %cmp5, i8 %select4, i8 %mul2
  %cmp6 = icmp ule i8 %select5, %add
  %select6 = select i1 %cmp6, i8 %select5, i8 %add
  %cmp7 = icmp ule i8 %select6, %mul3
  %select7 = select i1 %cmp7, i8 %select6, i8 %mul3
  store i8 %select7, ptr %p, align 8
  ret void
}
END
    ;;
  14 | 13)
    args=( -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8* %p) {
entry:
	%mul = mul i8 0, 0
	%shl = shl i8 0, 0
	%shl2 = shl i8 0, 0
	%mul2 = mul i8 0, 0
	%or = or i8 0, 0
	%add = add i8 %or, 0
	%mul3 = mul i8 0, 0
	%cmp = icmp ule i8 %mul, %shl
	%select = select i1 %cmp, i8 %mul, i8 %shl
	%cmp2 = icmp ule i8 %select, %shl2
	%select2 = select i1 %cmp2, i8 %select, i8 %shl2
	%cmp3 = icmp ule i8 %select2, %shl
	%select3 = select i1 %cmp3, i8 %select2, i8 %shl
	%cmp4 = icmp ule i8 %select3, %shl2
	%select4 = select i1 %cmp4, i8 %select3, i8 %shl2
	%cmp5 = icmp ule i8 %select4, %mul2
	%select5 = select i1 %cmp5, i8 %select4, i8 %mul2
	%cmp6 = icmp ule i8 %select5, %add
	%select6 = select i1 %cmp6, i8 %select5, i8 %add
	%cmp7 = icmp ule i8 %select6, %mul3
	%select7 = select i1 %cmp7, i8 %select6, i8 %mul3
	store i8 %select7, i8* %p, align 8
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
