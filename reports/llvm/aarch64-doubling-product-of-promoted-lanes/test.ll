; RUN: llc -O0 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i2 @f(<2 x i16> %x) {
entry:
  %sext = sext <2 x i16> %x to <2 x i32>
  %sext2 = sext <2 x i16> %x to <2 x i32>
  %mul = mul <2 x i32> %sext, %sext2
  %ashr = ashr <2 x i32> %mul, splat (i32 15)
  %call = call <2 x i32> @llvm.smin.v2i32(<2 x i32> %ashr, <2 x i32> splat (i32 32767))
  %trunc = trunc <2 x i32> %call to <2 x i16>
  %cmp = icmp uge <2 x i16> zeroinitializer, %trunc
  %bitcast = bitcast <2 x i1> %cmp to i2
  ret i2 %bitcast
}

declare <2 x i32> @llvm.smin.v2i32(<2 x i32>, <2 x i32>)
