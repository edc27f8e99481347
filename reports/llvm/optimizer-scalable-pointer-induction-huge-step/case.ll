; format: 1
; RUN: opt -passes=loop-vectorize -S -scalable-vectorization=on -force-target-supports-scalable-vectors=true -force-vector-width=16 -force-vector-interleave=1 < %s
; component: optimizer
; kind: crash
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-crash: SIGSEGV at VPTransformState::get in loop-vectorize<no-interleave-forced-only;no-vectorize-forced-only;>
; pass: loop-vectorize<no-interleave-forced-only;no-vectorize-forced-only;>
; defuse: shows crash
; defuse: crash SIGSEGV at VPTransformState::get in loop-vectorize<no-interleave-forced-only;no-vectorize-forced-only;>
; cause: With a forced scalable width, code generation dies on a pointer induction with a huge step.
; report: none found
; found: seeds
; confirmed: opt alone crashes
; since: 2026-12-31

define void @f(ptr %p, ptr %p2) {
entry:
  br label %loop

exit:
  ret void

loop:
  %phi = phi ptr [ %gep, %loop ], [ %p, %entry ]
  %gep = getelementptr inbounds ptr, ptr %phi, i64 1152921504606846975
  %cmp = icmp eq ptr %gep, %p2
  br i1 %cmp, label %exit, label %loop
}
