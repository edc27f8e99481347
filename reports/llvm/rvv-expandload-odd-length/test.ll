; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out, i64 %bits) #0 {
  %b = trunc i64 %bits to i3
  %m = bitcast i3 %b to <3 x i1>
  %v = call <3 x i8> @llvm.masked.expandload.v3i8(ptr %in, <3 x i1> %m, <3 x i8> poison)
  store <3 x i8> %v, ptr %out, align 1
  ret void
}

declare <3 x i8> @llvm.masked.expandload.v3i8(ptr, <3 x i1>, <3 x i8>)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
