; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: exit value: LLVM is more precise
; cause: exit value at %xor: LLVM says poison, Go says unknown; LLVM is more precise
; acknowledged: Model behind: LLVM folds the exit value to poison.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f() {
entry:
  br label %loop

loop:
  %phi = phi i16 [ 0, %loop ], [ -1, %entry ]
  %ashr = ashr i16 1, %phi
  %trunc = trunc i16 %ashr to i8
  %xor = xor i8 0, %trunc
  br i1 false, label %loop, label %exit

exit:
  ret void
}
