; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <4 x i32> @f(ptr %p) #0 {
entry:
  %add = add i32 9, 3
  %add2 = add i32 %add, 12
  br label %loop

loop:
  %phi = phi i32 [ 12, %entry ], [ %add3, %loop ]
  %add3 = add i32 %phi, 4
  %call = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %phi, i32 9)
  %call2 = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %p, <4 x i1> %call, <4 x i32> zeroinitializer)
  %cmp = icmp eq i32 %add3, %add2
  br i1 %cmp, label %exit, label %loop

exit:
  ret <4 x i32> %call2
}

declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)

declare <4 x i32> @llvm.masked.load.v4i32.p0(ptr, <4 x i1>, <4 x i32>)

attributes #0 = { "target-features"="+mve" }
