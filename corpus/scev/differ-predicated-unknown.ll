; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: predicated constant max count: neither is more precise
; cause: predicated constant max count at %loop: LLVM says unknown, Go says nothing; neither is more precise
; acknowledged: Even: LLVM prints that the predicated maxima are unknown, and Go leaves the lines out.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i64 %x) {
entry:
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i64 [ %x, %entry ], [ %add2, %loop ]
  %add = add i64 4611686018427387897, %phi
  %add2 = add nsw i64 %phi2, 9223372036854775795
  %cmp = icmp sle i64 %add2, %phi
  %and = and i1 true, %cmp
  br i1 %and, label %loop, label %exit

exit:
  ret void
}
