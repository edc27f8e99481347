; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: range: LLVM is more precise
; cause: range at %shl: LLVM says %shl U: [2,3) S: [2,3), Go says %shl U: [0,4) S: [0,4); LLVM is more precise
; acknowledged: Model behind: LLVM takes the amount to be non-zero, from the branch that leads to its phi.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f() {
entry:
  br label %bb

bb:
  %phi = phi i8 [ 0, %bb2 ], [ 1, %entry ]
  %shl = shl i8 1, %phi
  br label %exit

bb2:
  %cmp = icmp eq i8 0, 0
  br i1 %cmp, label %exit, label %bb

exit:
  ret void
}
