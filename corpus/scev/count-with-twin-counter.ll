; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=aarch64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: exact count: Go is more precise
; cause: exact count at %loop: LLVM says unknown, Go says ((zext i8 %x to i16) /u 3); Go is more precise
; acknowledged: Missed optimization: a counter that cannot wrap has no exit count.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-linux-gnu"

define void @f(i8 %x) {
entry:
  call void @llvm.assume(i1 false)
  br label %loop

loop:
  %phi = phi i8 [ %add2, %bb ], [ 0, %entry ]
  %phi2 = phi i8 [ %add, %bb ], [ 0, %entry ]
  %add = add i8 %phi2, 3
  %cmp = icmp ule i8 %add, %x
  br i1 %cmp, label %bb, label %exit

bb:
  %add2 = add nsw i8 %phi, 3
  br label %loop

exit:
  ret void
}

declare void @llvm.assume(i1)
