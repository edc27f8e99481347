; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, <4 x i32> %x) #0 {
entry:
  br label %loop

loop:
  %left = phi i32 [ 1, %entry ], [ %left.next, %loop ]
  %active = call <4 x i1> @llvm.arm.mve.vctp32(i32 %left)
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %x, ptr align 4 %p, <4 x i1> %active)
  %left.next = add i32 %left, -4
  %last = icmp sle i32 %left, 0
  br i1 %last, label %exit, label %loop

exit:
  ret void
}

declare <4 x i1> @llvm.arm.mve.vctp32(i32)

declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
