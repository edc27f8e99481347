; format: 1
; RUN: opt -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in loop-vectorize ;; add icmp phi
; pass: loop-vectorize
; bug: optimizer/run-time-check-not-frozen
; defuse: shows code
; defuse: define argument
; defuse: drop add
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: gate loop-vectorize
; witness: %p=poison, %x=18, %p2=&b[128]; a: 256 bytes of faint 2551; b: 256 bytes of faint 2851 -> expected it returns; got branch on poison or undef

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i8 %x, ptr %p2) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb2 ]
  store double 0.000000e+00, ptr %p2, align 8
  br i1 false, label %bb, label %bb2

bb:
  store i32 0, ptr %p, align 4
  br label %bb2

bb2:
  %add = add nsw i8 %phi, 2
  %cmp = icmp sge i8 %add, %x
  br i1 %cmp, label %exit, label %loop, !llvm.loop !0

exit:
  ret void
}

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.vectorize.width", i32 8}
!2 = !{!"llvm.loop.interleave.count", i32 1}
