; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, ptr %q) #0 {
entry:
  br label %loop

loop:
  %left = phi i32 [ 7, %entry ], [ %left.next, %loop ]
  %from = phi ptr [ %q, %entry ], [ %from.next, %loop ]
  %active = call <4 x i1> @llvm.arm.mve.vctp32(i32 %left)
  %x = load <4 x i32>, ptr %from, align 4
  %from.next = getelementptr i32, ptr %from, i32 4
  %moved = shufflevector <4 x i32> %x, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %moved, ptr align 4 %p, <4 x i1> %active)
  %left.next = add i32 %left, -4
  %last = icmp sle i32 %left, 4
  br i1 %last, label %exit, label %loop

exit:
  ret void
}

declare <4 x i1> @llvm.arm.mve.vctp32(i32)

declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
