; RUN: llc -O3 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %bitcast = bitcast <13 x i32> zeroinitializer to <8 x i52>
  %bitcast2 = bitcast <8 x i52> %bitcast to i416
  store i416 %bitcast2, ptr %p, align 16
  ret void
}
