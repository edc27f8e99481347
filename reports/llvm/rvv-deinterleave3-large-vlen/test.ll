; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out) #0 {
  %w = load <12 x i32>, ptr %in
  %v = xor <12 x i32> %w, splat (i32 64)
  %g = call { <4 x i32>, <4 x i32>, <4 x i32> } @llvm.vector.deinterleave3.v12i32(<12 x i32> %v)
  %a = extractvalue { <4 x i32>, <4 x i32>, <4 x i32> } %g, 2
  store <4 x i32> %a, ptr %out
  ret void
}

declare { <4 x i32>, <4 x i32>, <4 x i32> } @llvm.vector.deinterleave3.v12i32(<12 x i32>)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
