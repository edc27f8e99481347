; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: Go avoids a hazard: negated-recurrence
; cause: flags at %sub: LLVM says {0,+,(-1 * %x)}<nsw><%loop>, Go says {0,+,(-1 * %x)}<nw><%loop>; LLVM is more precise
; acknowledged: Unsound step: docs/scev.md lists the hazard.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %add = add i8 %phi, %x
  %sub = sub i8 0, %phi
  br i1 true, label %exit, label %loop

exit:
  ret void
}
