; format: 1
; RUN: opt -passes=loop-fusion -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 16 17 18 19 20 21 22
; good: 13 14 15
; finding: llvm-wrong: value changed in loop-fusion ;; add icmp load phi phi store store
; pass: loop-fusion
; defuse: shows code
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: hide load in store
; defuse: gate loop-fusion
; witness: %p=&a[128], %p2=&b[128]; a: 256 bytes of noise 3050, a[128..]=97; b: 256 bytes of noise 1786 -> expected 97 11 a8 e0 24 d2 c8 35; got 00 11 a8 e0 24 d2 c8 35
; cause: The loops are fused although one writes a fixed cell that the other goes on reading.
; report: llvm/llvm-project#191238
; found: rediscovered
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr noalias %p, ptr %p2) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %load = load i8, ptr %p, align 1
  store i8 %load, ptr %p2, align 1
  %add = add i8 %phi, 1
  %cmp = icmp sgt i8 %add, 1
  br i1 %cmp, label %loop2, label %loop

loop2:
  %phi2 = phi i8 [ %add2, %loop2 ], [ 0, %loop ]
  store i8 0, ptr %p, align 1
  %add2 = add i8 %phi2, 1
  %cmp2 = icmp sle i8 %add2, 1
  br i1 %cmp2, label %loop2, label %exit

exit:
  ret void
}
