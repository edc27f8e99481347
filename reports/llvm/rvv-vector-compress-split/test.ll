; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out, <32 x i1> %m) #0 {
  %a = load <32 x i64>, ptr %in, align 8
  %v = call <32 x i64> @llvm.experimental.vector.compress.v32i64(<32 x i64> %a, <32 x i1> %m, <32 x i64> zeroinitializer)
  store <32 x i64> %v, ptr %out, align 8
  ret void
}

declare <32 x i64> @llvm.experimental.vector.compress.v32i64(<32 x i64>, <32 x i1>, <32 x i64>)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
