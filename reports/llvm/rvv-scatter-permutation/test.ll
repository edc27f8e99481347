; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out) #0 {
  %x = load <4 x i8>, ptr %in, align 1
  %p = getelementptr i8, ptr %out, <4 x i64> <i64 1, i64 2, i64 3, i64 0>
  call void @llvm.masked.scatter.v4i8.v4p0(<4 x i8> %x, <4 x ptr> align 1 %p, <4 x i1> <i1 true, i1 true, i1 true, i1 true>)
  ret void
}

declare void @llvm.masked.scatter.v4i8.v4p0(<4 x i8>, <4 x ptr>, <4 x i1>)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
