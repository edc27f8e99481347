; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define nofpclass(nan) double @f(double %x) {
entry:
  %fmul = fmul double %x, 0.000000e+00
  %call = call double @llvm.maximum.f64(double %fmul, double 0xC340000000000000)
  ret double %call
}

declare double @llvm.maximum.f64(double, double)
