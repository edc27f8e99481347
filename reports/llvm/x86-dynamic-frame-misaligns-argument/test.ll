; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i64 %x) #0 {
entry:
  %alloca = alloca i8, i64 %x, align 16
  %call = call i64 @x86_12708.helper3(double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, <1 x i1> zeroinitializer, double 0.000000e+00, <8 x float> zeroinitializer, i47 0, i1 false, float 0.000000e+00)
  ret void
}

declare i64 @x86_12708.helper3(double, double, double, double, double, double, double, <1 x i1>, double, <8 x float>, i47, i1, float) #1

attributes #0 = { "target-cpu"="x86-64-v3" }
attributes #1 = { "target-cpu"="x86-64-v3" nounwind uwtable noinline }
