; format: 1
; RUN: opt -passes=loop-vectorize -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in loop-vectorize ;; add and icmp phi
; pass: loop-vectorize
; defuse: shows code
; defuse: define argument
; defuse: hide and in add
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: gate loop-vectorize
; witness: %x=poison, %p=&a[0]; a: 2048 bytes of noise 1051, i64 a[0]=0 -> expected it returns; got branch on poison or undef
; cause: The vectorizer branches on the trip count ahead of the loop without a freeze, although an early exit kept the original from ever testing it.
; report: perhaps llvm/llvm-project#219371
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(i64 %x, ptr dereferenceable(2048) align 8 %p) {
entry:
  %and = and i64 %x, 15
  %add = add i64 %and, 1
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add2, %bb ]
  %gep = getelementptr i64, ptr %p, i64 %phi
  %load = load i64, ptr %gep, align 8
  %cmp = icmp sgt i64 %load, 0
  br i1 %cmp, label %bb, label %exit

bb:
  %add2 = add i64 %phi, 1
  %cmp2 = icmp ne i64 %add2, %add
  br i1 %cmp2, label %loop, label %exit

exit:
  ret void
}
