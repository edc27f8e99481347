; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: Go avoids a hazard: shared-phi-flags
; cause: flags at %phi2: LLVM says {0,+,-111}<nuw><%loop>, Go says {0,+,-111}<%loop>; LLVM is more precise
; acknowledged: Unsound step: docs/scev.md lists the hazard.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %add2, %loop ]
  %add = add i8 %phi, -111
  %add2 = add nuw i8 -111, %phi2
  br label %loop
}
