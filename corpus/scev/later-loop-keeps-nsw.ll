; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: flags in value after a loop: LLVM is more precise
; cause: flags in value after a loop at %sext2: LLVM says {(-1 + (-1 * (sext i8 (1 + %x) to i16))<nsw>)<nsw>,+,-2}<nsw><%loop2>, Go says {(-1 + (-1 * (sext i8 (1 + %x) to i16))<nsw>)<nsw>,+,-2}<nw><%loop2>; LLVM is more precise
; acknowledged: Model behind: LLVM keeps nsw on a recurrence whose start it has taken out of an earlier loop.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %add, %loop ], [ 0, %entry ]
  %sub = sub i8 %x, %phi
  %cmp = icmp ne i8 %x, %phi
  %add = add i8 %phi, 1
  br i1 %cmp, label %loop, label %bb

bb:
  %or = or i8 %sub, -2
  br label %loop2

loop2:
  %phi2 = phi i8 [ %add2, %bb2 ], [ -1, %bb ]
  %add2 = add i8 %phi2, %or
  %sext = sext i8 %phi2 to i16
  %cmp2 = icmp sge i16 %sext, 0
  br i1 %cmp2, label %bb2, label %exit

bb2:
  %sub2 = sub nsw i8 %phi2, %add
  %sext2 = sext i8 %sub2 to i16
  br label %loop2

exit:
  ret void
}
