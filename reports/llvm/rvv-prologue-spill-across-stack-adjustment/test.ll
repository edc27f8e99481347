; RUN: llc -mtriple=riscv32-unknown-linux-gnu -target-abi=ilp32 < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2, i32 %x, ptr %p3) #0 {
entry:
  %load = load <128 x i32>, ptr %p, align 4
  %call = call i32 @llvm.umin.i32(i32 %x, i32 128)
  %gep = getelementptr i8, ptr %p2, i32 1
  call void @llvm.vp.store.v128i32.p0(<128 x i32> %load, ptr align 4 %gep, <128 x i1> splat (i1 true), i32 %call)
  %gep2 = getelementptr i8, ptr %p, i32 4
  %load2 = load <128 x i32>, ptr %gep2, align 8
  %call2 = call i32 @llvm.vector.reduce.smin.v128i32(<128 x i32> %load2)
  store i32 %call2, ptr %p3, align 4
  ret void
}

declare i32 @llvm.umin.i32(i32, i32)

declare void @llvm.vp.store.v128i32.p0(<128 x i32>, ptr, <128 x i1>, i32)

declare i32 @llvm.vector.reduce.smin.v128i32(<128 x i32>)

attributes #0 = { "target-features"="+zve64x" }
