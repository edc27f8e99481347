; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @f(double %x) {
entry:
  %call = call double @llvm.maximum.f64(double nofpclass(zero) %x, double 0.000000e+00)
  ret double %x
}

declare double @llvm.maximum.f64(double, double)
