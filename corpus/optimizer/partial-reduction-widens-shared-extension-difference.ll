; format: 1
; RUN: opt -passes=loop-vectorize -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 22
; finding: llvm-crash: PHI node operands are not the same type as the result! in loop-vectorize ;; add mul phi sub
; pass: loop-vectorize
; defuse: shows crash
; defuse: vague-crash PHI node operands are not the same type as the result!
; defuse: hide mul in sub
; defuse: hide add in sub
; defuse: hide sub in phi
; defuse: gate loop-vectorize
; bug: partial-reduction-widens-shared-extension

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @f() #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add2, %loop ]
  %phi2 = phi i16 [ 0, %entry ], [ %sub, %loop ]
  %sext = sext i8 0 to i16
  %add = add i16 %sext, %phi2
  %sext2 = sext i8 0 to i16
  %mul = mul i16 %sext2, 0
  %sub = sub i16 %add, %mul
  %add2 = add i8 %phi, -1
  %cmp = icmp eq i8 0, %add2
  br i1 %cmp, label %exit, label %loop, !llvm.loop !0

exit:
  %phi3 = phi i16 [ %sub, %loop ]
  ret i16 %sext
}

attributes #0 = { "target-features"="+dotprod" }

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.vectorize.width", i32 8}
!2 = !{!"llvm.loop.interleave.count", i32 2}
