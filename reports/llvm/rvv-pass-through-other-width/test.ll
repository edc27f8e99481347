; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %table, ptr %out, <2 x i8> %i, <2 x i1> %m) #0 {
  %halves = load <4 x i16>, ptr %in, align 2
  %old = bitcast <4 x i16> %halves to <2 x i32>
  %index = zext <2 x i8> %i to <2 x i64>
  %p = getelementptr i32, ptr %table, <2 x i64> %index
  %v = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> align 4 %p, <2 x i1> %m, <2 x i32> %old)
  store <2 x i32> %v, ptr %out, align 4
  ret void
}

declare <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr>, <2 x i1>, <2 x i32>)

attributes #0 = { nounwind vscale_range(4, 1024) "target-features"="+m,+f,+d,+v,+zvl256b" }
