; RUN: opt -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @f(ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 11, %entry ], [ %sub, %loop ]
  %phi2 = phi double [ 0.000000e+00, %entry ], [ %call, %loop ]
  %gep = getelementptr double, ptr %p, i8 %phi
  %load = load double, ptr %gep, align 1
  %call = call double @llvm.minnum.f64(double %phi2, double %load)
  %sub = sub i8 %phi, 2
  %cmp = icmp sle i8 %sub, 0
  br i1 %cmp, label %exit, label %loop

exit:
  ret double %call
}

declare double @llvm.minnum.f64(double, double)

attributes #0 = { "target-cpu"="znver4" }
