; format: 1
; RUN: opt -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in loop-vectorize ;; add getelementptr icmp load phi; hide loop-vectorize
; pass: loop-vectorize
; defuse: shows code
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: hide getelementptr in load
; defuse: gate loop-vectorize
; witness: %p=&a[1024]; a: 2048 bytes of count -1024, endless after, a[1024..]=00 -> expected 119; got 1
; bug: vectorize-stride-truncated

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add, %loop ]
  %gep = getelementptr i8, ptr %p, i64 %phi
  %load = load i8, ptr %gep, align 1
  %add = add i64 %phi, 4294967297
  %cmp = icmp sgt i64 %add, 4294967297
  br i1 %cmp, label %exit, label %loop, !llvm.loop !0

exit:
  ret i8 %load
}

attributes #0 = { "target-cpu"="znver4" }

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.vectorize.width", i32 4}
!2 = !{!"llvm.loop.interleave.count", i32 2}
