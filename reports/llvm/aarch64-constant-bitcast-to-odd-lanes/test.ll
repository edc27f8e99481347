; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i20 @f() {
entry:
  %bitcast = bitcast <5 x i32> splat (i32 1) to <8 x i20>
  %call = call i20 @llvm.vector.reduce.or.v8i20(<8 x i20> %bitcast)
  ret i20 %call
}

declare i20 @llvm.vector.reduce.or.v8i20(<8 x i20>)
