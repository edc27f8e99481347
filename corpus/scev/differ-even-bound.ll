; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=armv7-unknown-linux-gnueabihf < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: constant max count: LLVM is more precise
; cause: constant max count at %loop: LLVM says i8 13, Go says i8 14; LLVM is more precise
; acknowledged: Model behind: LLVM knows that the amount is not zero, so the bound is even.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-unknown-linux-gnueabihf"

define void @f() {
entry:
  br label %bb2

bb:
  br label %bb2

bb2:
  %phi = phi i8 [ 2, %bb ], [ 1, %entry ]
  %shl = shl i8 1, %phi
  br label %loop

loop:
  %phi2 = phi i8 [ 0, %bb2 ], [ %add, %loop ]
  %add = add i8 %phi2, 1
  %cmp = icmp ult i8 %add, %shl
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}
