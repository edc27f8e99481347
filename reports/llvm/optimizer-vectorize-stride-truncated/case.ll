; format: 1
; RUN: opt -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in loop-vectorize ;; add icmp phi
; pass: loop-vectorize
; defuse: shows code
; defuse: tame add
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: gate loop-vectorize
; witness: %p=&a[1024]; a: 2048 bytes of count -1024, endless after, a[1024..]=00 -> expected 119; got 1
; cause: A stride of 2^32 + 1 elements is cut to 32 bits, so the access is taken for a consecutive one.
; report: none found
; found: seeds
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %add2, %loop ]
  %gep = getelementptr i8, ptr %p, i64 %phi
  %load = load i8, ptr %gep
  %add = add i64 %phi, 4294967297
  %add2 = add i8 %phi2, 1
  %cmp = icmp ne i8 %add2, 2
  br i1 %cmp, label %loop, label %exit, !llvm.loop !0

exit:
  ret i8 %load
}

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.vectorize.width", i32 2}
!2 = !{!"llvm.loop.vectorize.enable", i1 true}
