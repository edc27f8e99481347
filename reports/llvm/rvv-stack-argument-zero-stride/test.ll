; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(<20 x i16> %unused, <20 x i64> %a, ptr %out, <20 x i64> %b) #0 {
  %v = add <20 x i64> %b, splat (i64 1)
  store <20 x i64> %v, ptr %out, align 8
  ret void
}

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
