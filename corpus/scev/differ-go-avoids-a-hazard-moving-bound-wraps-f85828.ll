; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: Go avoids a hazard: moving-bound-wraps
; cause: predicated exact count at %loop: LLVM says i8 0, Go says nothing; LLVM is more precise
; acknowledged: Unsound step: docs/scev.md lists the hazard.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %x, %entry ], [ %add2, %loop ]
  %phi2 = phi i8 [ %x, %entry ], [ %add, %loop ]
  %add = add nsw i8 %phi2, 4
  %cmp = icmp slt i8 %add, %phi
  %add2 = add i8 %phi, -2
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}
