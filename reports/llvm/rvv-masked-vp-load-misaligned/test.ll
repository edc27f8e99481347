; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <4 x i32> @f(ptr %p, <4 x i1> %m) #0 {
  %v = call <4 x i32> @llvm.vp.load.v4i32.p0(ptr align 1 %p, <4 x i1> %m, i32 4)
  ret <4 x i32> %v
}

declare <4 x i32> @llvm.vp.load.v4i32.p0(ptr, <4 x i1>, i32)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
