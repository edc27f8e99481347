; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: flags: LLVM is more precise
; cause: flags at %phi3: LLVM says {0,+,-1}<nuw><nsw><%loop>, Go says {0,+,-1}<nsw><%loop>; LLVM is more precise
; acknowledged: Model behind: LLVM adds nuw to a falling recurrence once it knows that the loop runs once.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb ]
  %sub = sub i8 0, %phi
  br label %loop2

loop2:
  %phi2 = phi i8 [ 0, %loop ], [ 1, %loop2 ]
  %sub2 = sub i8 %sub, %phi2
  br i1 false, label %bb, label %loop2

bb:
  %phi3 = phi i8 [ %sub, %loop2 ]
  %add = add i8 1, %phi
  br i1 false, label %loop, label %exit

exit:
  ret void
}
