#!/usr/bin/env bash
# LLVM 22.1.8: Branch condition is not '_' type! in chr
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
  22 | 21 | 20 | 19 | 18)
    args=( -S -passes='require<profile-summary>,function(chr,instcombine<no-verify-fixpoint>,simplifycfg)' )
    cat >case.ll <<'END'
define i64 @f(ptr %j, <4 x i64> %0, <4 x i64> %1, <4 x i64> %2) !prof !0 {
bb0:
  %v3 = select <4 x i1> zeroinitializer, <4 x i64> %2, <4 x i64> zeroinitializer, !prof !1
  %v302 = select <4 x i1> splat (i1 true), <4 x i64> %1, <4 x i64> %0, !prof !1
  store <4 x i64> %v302, ptr %j
  ret i64 99
}

!llvm.module.flags = !{!2}

!0 = !{!"function_entry_count", i64 100}
!1 = !{!"branch_weights", i32 0, i32 1}
!2 = !{i32 1, !"ProfileSummary", !3}
!3 = !{!4, !5, !6, !7, !8, !9, !10, !11}
!4 = !{!"ProfileFormat", !"InstrProf"}
!5 = !{!"TotalCount", i64 10000}
!6 = !{!"MaxCount", i64 10}
!7 = !{!"MaxInternalCount", i64 1}
!8 = !{!"MaxFunctionCount", i64 1000}
!9 = !{!"NumCounts", i64 3}
!10 = !{!"NumFunctions", i64 3}
!11 = !{!"DetailedSummary", !12}
!12 = !{!13, !14, !15}
!13 = !{i32 10000, i64 100, i32 1}
!14 = !{i32 999000, i64 100, i32 1}
!15 = !{i32 999999, i64 1, i32 2}
END
    ;;
  17 | 16 | 15)
    args=( -passes='require<profile-summary>,function(chr,instcombine<no-verify-fixpoint>,simplifycfg)' -S )
    cat >case.ll <<'END'
define i64 @f(ptr %j, <4 x i64> %0, <4 x i64> %1, <4 x i64> %2) !prof !0 {
bb0:
  %v3 = select <4 x i1> zeroinitializer, <4 x i64> %2, <4 x i64> zeroinitializer, !prof !1
  %v302 = select <4 x i1> <i1 true, i1 true, i1 true, i1 true>, <4 x i64> %1, <4 x i64> %0, !prof !1
  store <4 x i64> %v302, ptr %j
  ret i64 99
}

!llvm.module.flags = !{!2}

!0 = !{!"function_entry_count", i64 100}
!1 = !{!"branch_weights", i32 0, i32 1}
!2 = !{i32 1, !"ProfileSummary", !3}
!3 = !{!4, !5, !6, !7, !8, !9, !10, !11}
!4 = !{!"ProfileFormat", !"InstrProf"}
!5 = !{!"TotalCount", i64 10000}
!6 = !{!"MaxCount", i64 10}
!7 = !{!"MaxInternalCount", i64 1}
!8 = !{!"MaxFunctionCount", i64 1000}
!9 = !{!"NumCounts", i64 3}
!10 = !{!"NumFunctions", i64 3}
!11 = !{!"DetailedSummary", !12}
!12 = !{!13, !14, !15}
!13 = !{i32 10000, i64 100, i32 1}
!14 = !{i32 999000, i64 100, i32 1}
!15 = !{i32 999999, i64 1, i32 2}
END
    ;;
  14 | 13)
    args=( -passes='require<profile-summary>,function(chr,instcombine<no-verify-fixpoint>,simplifycfg)' -S )
    cat >case.ll <<'END'
define i64 @f(<4 x i64>* %j, <4 x i64> %0, <4 x i64> %1, <4 x i64> %2) {
bb0:
	%v3 = select <4 x i1> zeroinitializer, <4 x i64> %2, <4 x i64> zeroinitializer, !prof !0
	%v302 = select <4 x i1> <i1 true, i1 true, i1 true, i1 true>, <4 x i64> %1, <4 x i64> %0, !prof !0
	store <4 x i64> %v302, <4 x i64>* %j
	ret i64 99
}

!llvm.module.flags = !{!1}

!0 = !{!"branch_weights", i32 0, i32 1}
!1 = !{i32 1, !"ProfileSummary", !2}
!2 = !{!3, !4, !5, !6, !7, !8, !9, !10}
!3 = !{!"ProfileFormat", !"InstrProf"}
!4 = !{!"TotalCount", i64 10000}
!5 = !{!"MaxCount", i64 10}
!6 = !{!"MaxInternalCount", i64 1}
!7 = !{!"MaxFunctionCount", i64 1000}
!8 = !{!"NumCounts", i64 3}
!9 = !{!"NumFunctions", i64 3}
!10 = !{!"DetailedSummary", !11}
!11 = !{!12, !13, !14}
!12 = !{i32 10000, i64 100, i32 1}
!13 = !{i32 999000, i64 100, i32 1}
!14 = !{i32 999999, i64 1, i32 2}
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
