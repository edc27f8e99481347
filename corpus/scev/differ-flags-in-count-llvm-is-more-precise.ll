; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=aarch64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: flags in count: LLVM is more precise
; cause: flags in count at %loop2: LLVM says ((-1 * (trunc i16 %phi to i8))<nuw><nsw> + {0,+,1}<nuw><%loop>), Go says ((-1 * (trunc i16 %phi to i8))<nuw><nsw> + {0,+,1}<%loop>); LLVM is more precise

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-linux-gnu"

define void @f(i1 %c) {
entry:
  br label %loop

loop:
  %phi = phi i16 [ 1, %entry ], [ 0, %bb2 ]
  %phi2 = phi i16 [ 0, %entry ], [ %add2, %bb2 ]
  %trunc = trunc i16 %phi2 to i8
  br label %loop2

loop2:
  %phi3 = phi i16 [ %phi, %loop ], [ %add, %bb ]
  %trunc2 = trunc i16 %phi3 to i8
  %cmp = icmp ne i8 %trunc2, %trunc
  %select = select i1 %cmp, i1 %c, i1 false
  br i1 %select, label %bb, label %bb2

bb:
  %add = add i16 %phi3, 1
  br label %loop2

bb2:
  %add2 = add i16 %phi2, 1
  br i1 true, label %exit, label %loop

exit:
  ret void
}
