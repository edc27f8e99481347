; RUN: llc -O1 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, half %x, i8 %x2) #0 {
entry:
  %call = call half @llvm.ldexp.f16.i8(half %x, i8 1)
  %fpext = fpext half %call to double
  store double %fpext, ptr %p, align 8
  ret void
}

declare half @llvm.ldexp.f16.i8(half, i8)

attributes #0 = { "target-features"="+sve2" }
