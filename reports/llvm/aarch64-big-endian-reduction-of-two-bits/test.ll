; RUN: llc -mtriple=aarch64_be-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define i2 @f(i4 %x) {
entry:
  %bitcast = bitcast i4 %x to <2 x i2>
  %call = call i2 @llvm.vector.reduce.xor.v2i2(<2 x i2> %bitcast)
  ret i2 %call
}

declare i2 @llvm.vector.reduce.xor.v2i2(<2 x i2>)
