; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(half %x, ptr %p) {
entry:
  %call = call i64 @llvm.llrint.i64.f16(half 0xH0000)
  %uitofp = uitofp i64 %call to half
  %fsub = fsub half 0xH0000, %uitofp
  %call2 = call half @llvm.copysign.f16(half %x, half %fsub)
  store half %call2, ptr %p, align 4
  ret void
}

declare i64 @llvm.llrint.i64.f16(half)

declare half @llvm.copysign.f16(half, half)
