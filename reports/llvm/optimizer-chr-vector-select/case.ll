; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(chr,instcombine<no-verify-fixpoint>,simplifycfg)' < %s
; component: optimizer
; kind: crash
; bad: 18 19 20 21 22
; finding: llvm-crash: Branch condition is not '_' type! in chr ;; select
; pass: chr
; defuse: shows crash
; defuse: vague-crash Branch condition is not '_' type!
; defuse: hide constant in vector/select
; defuse: avoid vector/select
; defuse: gate chr
; cause: Control height reduction takes the vector condition of a biased select for a branch condition.
; report: none found
; found: seeds
; confirmed: the verifier rejects the output
; since: 2026-12-31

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
