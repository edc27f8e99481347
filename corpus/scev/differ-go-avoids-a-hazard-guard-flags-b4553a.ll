; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: Go avoids a hazard: guard-flags
; cause: exact count at %loop: LLVM says (-1 + %x + %x2), Go says (-1 + (1 umax (%x + %x2)<nuw>)); neither is more precise
; acknowledged: Unsound step: docs/scev.md lists the hazard.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x, i8 %x2) {
entry:
  %add = add nuw i8 %x2, %x
  call void @observe.i8(i8 noundef %add)
  %cmp = icmp ne i8 %x, 1
  br i1 %cmp, label %exit, label %loop

loop:
  %phi = phi i8 [ %add2, %loop ], [ 0, %entry ]
  %add2 = add i8 %phi, 1
  %cmp2 = icmp uge i8 %add2, %add
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}

declare void @observe.i8(i8) #0

attributes #0 = { nounwind willreturn }
