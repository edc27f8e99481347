; format: 1
; RUN: opt -passes=loop-vectorize -S -force-vector-width=16 -force-vector-interleave=1 < %s
; component: optimizer
; passes: loop-vectorize
; flags: -force-vector-width=16 -force-vector-interleave=1
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in loop-vectorize ;; getelementptr icmp phi
; pass: loop-vectorize
; defuse: shows code
; defuse: define argument
; defuse: hide getelementptr in icmp
; defuse: hide getelementptr in phi
; defuse: hide phi in getelementptr
; defuse: gate loop-vectorize
; witness: %p=poison, %c=true, %p2=&a[48]; a: 1 bytes of noise 998 -> expected it returns; got branch on poison or undef
; bug: early-exit-trip-count-not-frozen

define void @f(ptr %p, i1 %c, ptr %p2) {
entry:
  br label %loop

exit:
  ret void

loop:
  %phi = phi ptr [ %gep, %bb ], [ %p, %entry ]
  br i1 %c, label %exit2, label %bb

exit2:
  ret void

bb:
  %gep = getelementptr ptr, ptr %phi, i64 1
  %cmp = icmp eq ptr %p2, %gep
  br i1 %cmp, label %exit, label %loop
}
