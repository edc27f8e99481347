; RUN: opt -passes=loop-vectorize -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add3, %loop ]
  %phi2 = phi i16 [ 0, %entry ], [ %add2, %loop ]
  %sext = sext i8 0 to i16
  %add = add i16 %phi2, %sext
  %sext2 = sext i8 0 to i16
  %add2 = add i16 %add, %sext2
  %add3 = add i8 %phi, 1
  %cmp = icmp ne i8 %add3, 11
  %xor = xor i1 %cmp, true
  br i1 %xor, label %exit, label %loop, !llvm.loop !0

exit:
  %phi3 = phi i16 [ %add2, %loop ]
  store i16 %sext, ptr %p, align 1
  ret void
}

attributes #0 = { "target-cpu"="neoverse-v2" }

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.vectorize.width", i32 8}
!2 = !{!"llvm.loop.interleave.count", i32 2}
