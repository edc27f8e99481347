; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -O1 < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(<4 x ptr> %p, i32 %x, ptr %p2) #0 {
entry:
  %add = add i32 %x, 3
  %and = and i32 %add, -4
  br label %loop

loop:
  %phi = phi i32 [ %add2, %loop ], [ 0, %entry ]
  %add2 = add i32 %phi, 4
  %call = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %phi, i32 %x)
  %call2 = call <4 x i8> @llvm.masked.load.v4i8.p0(ptr align 1 %p2, <4 x i1> %call, <4 x i8> zeroinitializer)
  %cmp = icmp sgt <4 x i8> %call2, splat (i8 -1)
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> zeroinitializer, <4 x ptr> align 4 %p, <4 x i1> %cmp)
  %cmp2 = icmp eq i32 %add2, %and
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}

declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)

declare <4 x i8> @llvm.masked.load.v4i8.p0(ptr, <4 x i1>, <4 x i8>)

declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
