; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: predicated exact count: Go is more precise
; cause: predicated exact count at %loop: LLVM says nothing, Go says ((zext i8 %x to i16) /u 4) if {4,+,4}<%loop> Added Flags: <nusw>; Go is more precise
; acknowledged: Missed optimization: a counter whose twin has nsw gets no predicated count.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %add, %loop ], [ 0, %entry ]
  %phi2 = phi i8 [ %add2, %loop ], [ 0, %entry ]
  %add = add i8 4, %phi
  %cmp = icmp ugt i8 %add, %x
  %add2 = add nsw i8 %phi2, 4
  br i1 %cmp, label %exit, label %loop

exit:
  ret void
}
