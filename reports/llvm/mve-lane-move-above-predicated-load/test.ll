; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -O2 < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(i8 %x, ptr %p, i1 %c) #0 {
entry:
  br label %loop

loop:
  %call = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8 0, i8 %x)
  %call2 = call <2 x double> @llvm.masked.load.v2f64.p0(ptr align 4 %p, <2 x i1> %call, <2 x double> zeroinitializer)
  %shuffle = shufflevector <2 x double> %call2, <2 x double> splat (double 2.500000e-01), <2 x i32> <i32 0, i32 2>
  call void @llvm.masked.store.v2f64.p0(<2 x double> %shuffle, ptr align 8 %p, <2 x i1> %call)
  br i1 %c, label %exit, label %loop

exit:
  ret void
}

declare <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8, i8)

declare <2 x double> @llvm.masked.load.v2f64.p0(ptr, <2 x i1>, <2 x double>)

declare void @llvm.masked.store.v2f64.p0(<2 x double>, ptr, <2 x i1>)

attributes #0 = { "target-features"="+mve" }
