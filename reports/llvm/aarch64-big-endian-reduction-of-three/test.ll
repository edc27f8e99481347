; RUN: llc -O2 -mtriple=aarch64_be-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define i16 @f(ptr %p) {
entry:
  %load = load <3 x i16>, ptr %p, align 2
  %call = call i16 @llvm.vector.reduce.or.v3i16(<3 x i16> %load)
  ret i16 %call
}

declare i16 @llvm.vector.reduce.or.v3i16(<3 x i16>)
