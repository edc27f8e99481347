; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: flags in exit value: LLVM is more precise
; cause: flags in exit value at %sext: LLVM says {(1 + (sext i8 %x to i16))<nsw>,+,-1}<nsw><%loop>, Go says {(1 + (sext i8 %x to i16))<nsw>,+,-1}<nw><%loop>; LLVM is more precise
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add2, %bb ]
  br i1 false, label %loop2, label %bb

loop2:
  %phi2 = phi i8 [ %add, %loop2 ], [ 0, %loop ]
  %sub = sub nsw i8 %x, %phi2
  %sext = sext i8 %sub to i16
  %add = add i8 %phi2, 1
  %cmp = icmp eq i8 %add, %phi
  br i1 %cmp, label %bb, label %loop2

bb:
  %add2 = add i8 %phi, 1
  br i1 false, label %loop, label %exit

exit:
  ret void
}
