; RUN: llc -mtriple=riscv32-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define <2 x i64> @f(ptr %p) #0 {
  %v = load <2 x i64>, ptr %p, align 1
  %r = shufflevector <2 x i64> %v, <2 x i64> poison, <2 x i32> <i32 1, i32 1>
  ret <2 x i64> %r
}

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
