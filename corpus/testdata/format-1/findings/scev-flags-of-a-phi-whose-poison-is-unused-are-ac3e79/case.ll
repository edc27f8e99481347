; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=aarch64-linux-gnu < %s
; component: scev
; kind: wrong
; bad: 22
; finding: llvm-wrong: flags of a phi whose poison is unused are applied to other values
; witness: no arguments -> expected %phi3 = 0 in iteration 1 of %loop; got [1,2)
; cause: LLVM says %phi3 is {1,+,-1}<nuw><nsw><%loop>, but <nuw> is false of it: it has wrapped in iteration 1 of %loop, where %phi3 is 0 and no poison. It also says %phi3 has the unsigned range [1,2), but it is 0 in iteration 1 of %loop.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-linux-gnu"

define void @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 1, %entry ], [ %add, %bb ]
  %phi2 = phi i8 [ 0, %entry ], [ 1, %bb ]
  %phi3 = phi i8 [ 1, %entry ], [ %sub, %bb ]
  %add = add nuw i8 %phi, -1
  %cmp = icmp ne i8 %phi2, 1
  br i1 %cmp, label %bb, label %exit

bb:
  %add2 = add i8 %phi3, -8
  %add3 = add i8 %add2, -1
  %sub = sub i8 %add3, -8
  br label %loop

exit:
  ret void
}
