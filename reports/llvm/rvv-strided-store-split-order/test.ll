; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out) #0 {
  %v = load <32 x i64>, ptr %in, align 8
  call void @llvm.experimental.vp.strided.store.v32i64.p0.i64(<32 x i64> %v, ptr align 8 %out, i64 0, <32 x i1> splat (i1 true), i32 32)
  ret void
}

declare void @llvm.experimental.vp.strided.store.v32i64.p0.i64(<32 x i64>, ptr, i64, <32 x i1>, i32)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
