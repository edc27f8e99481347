; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: expression of an operation: neither is more precise
; cause: expression at %zext: LLVM says (zext i8 {(127 + (1 smax %x))<nuw><nsw>,+,(1 smax %x)}<%loop> to i16), Go says {(127 + (zext i8 (1 smax %x) to i16))<nuw><nsw>,+,(zext i8 (1 smax %x) to i16)}<nuw><%loop>; neither is more precise
; acknowledged: Even: Go moves the extension into the recurrence, and LLVM leaves it outside.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x) {
entry:
  %call = call i8 @llvm.smax.i8(i8 %x, i8 1)
  br label %loop

loop:
  %phi = phi i8 [ 127, %entry ], [ %add3, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %add2, %loop ]
  %add = add nsw i8 %phi, %call
  call void @observe.i8(i8 noundef %add)
  %zext = zext i8 %add to i16
  %cmp = icmp ne i8 %phi2, 2
  %add2 = add i8 %phi2, 1
  %add3 = add i8 %phi, %call
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}

declare i8 @llvm.smax.i8(i8, i8)

declare void @observe.i8(i8) #0

attributes #0 = { nounwind willreturn }
