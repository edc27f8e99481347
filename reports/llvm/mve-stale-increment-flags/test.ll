; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(ptr %p, ptr %out) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %base = getelementptr i8, ptr %p, i32 32
  %o = add <4 x i32> %iv, splat (i32 -4)
  %a = getelementptr [2 x i32], ptr %base, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add nuw <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)
