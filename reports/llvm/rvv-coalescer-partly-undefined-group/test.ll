; RUN: llc -mtriple=riscv32-unknown-linux-gnu -target-abi=ilp32d < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p, <3 x i64> %x) #0 {
entry:
  %shuffle = shufflevector <3 x i64> %x, <3 x i64> zeroinitializer, <7 x i32> <i32 poison, i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 1>
  store <7 x i64> %shuffle, ptr %p, align 16
  ret void
}

attributes #0 = { vscale_range(2, 2) "target-features"="+v" }
