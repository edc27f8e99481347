; RUN: llc -O0 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define float @f() {
entry:
  %call = call coldcc float @f2(i32 0, i8 0, i8 0)
  ret float %call
}

define coldcc float @f2(i32 %x, i8 %x2, i8 %x3) {
entry:
  ret float 0.000000e+00
}
