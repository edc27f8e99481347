; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <4 x i32> @f(ptr %p) #0 {
entry:
  br label %loop

loop:
  %left = phi i32 [ 7, %entry ], [ %left.next, %loop ]
  %active = call <4 x i1> @llvm.arm.mve.vctp32(i32 %left)
  %x = select <4 x i1> %active, <4 x i32> splat (i32 1), <4 x i32> zeroinitializer
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %x, ptr align 4 %p, <4 x i1> %active)
  %left.next = add i32 %left, -4
  %last = icmp sle i32 %left, 4
  br i1 %last, label %exit, label %loop

exit:
  ret <4 x i32> %x
}

declare <4 x i1> @llvm.arm.mve.vctp32(i32)

declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
