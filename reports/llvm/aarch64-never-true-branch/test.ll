; RUN: llc -O0 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i2 @f(i1 %c) {
entry:
  %cmp = fcmp false float 0.000000e+00, 0.000000e+00
  %select = select i1 %cmp, i1 true, i1 %c
  br i1 %select, label %exit, label %exit2

exit:
  ret i2 1

exit2:
  ret i2 0
}
