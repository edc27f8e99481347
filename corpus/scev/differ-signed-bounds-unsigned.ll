; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: range: Go is more precise
; cause: range at %phi: LLVM says {-12,+,8}<nuw><nsw><%loop> U: [0,-3) S: [-12,0), Go says {-12,+,8}<nuw><nsw><%loop> U: [-12,-3) S: [-12,0); Go is more precise
; acknowledged: Missed optimization: the signed range bounds the unsigned one from below.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ -12, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ -12, %entry ], [ %add2, %loop ]
  %add = add nsw i8 %phi, 8
  %add2 = add nuw i8 8, %phi2
  %cmp = icmp ne i8 %add2, %x
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}
