; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: flags: Go is more precise
; cause: flags at %phi: LLVM says {0,+,(1 /u 0)}<nsw><%loop>, Go says {0,+,(1 /u 0)}<nuw><nsw><%loop>; Go is more precise
; acknowledged: Even: the step divides by zero, so the flag says nothing.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f() {
entry:
  %udiv = udiv i8 1, 0
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %add = add i8 %phi, %udiv
  br label %loop
}
