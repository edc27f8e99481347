; RUN: llc -O2 -global-isel -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %cmp = fcmp true float 0.000000e+00, 0.000000e+00
  %and = and i1 true, %cmp
  br i1 %and, label %exit, label %exit2

exit:
  ret void

exit2:
  ret void
}
