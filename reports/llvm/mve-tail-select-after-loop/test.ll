; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve -O2 < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <8 x i16> @f(ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i32 [ 15, %entry ], [ %add, %loop ]
  %add = add i32 %phi, -8
  %call = call <8 x i1> @llvm.arm.mve.vctp16(i32 %phi)
  %call2 = call <8 x i16> @llvm.masked.load.v8i16.p0(ptr align 2 %p, <8 x i1> %call, <8 x i16> zeroinitializer)
  %cmp = icmp sge <8 x i16> %call2, zeroinitializer
  %select = select <8 x i1> %cmp, <8 x i16> <i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1>, <8 x i16> %call2
  call void @llvm.masked.store.v8i16.p0(<8 x i16> %select, ptr align 4 %p, <8 x i1> %call)
  %cmp2 = icmp sle i32 %phi, 8
  br i1 %cmp2, label %exit, label %loop

exit:
  ret <8 x i16> %select
}

declare <8 x i1> @llvm.arm.mve.vctp16(i32)

declare <8 x i16> @llvm.masked.load.v8i16.p0(ptr, <8 x i1>, <8 x i16>)

declare void @llvm.masked.store.v8i16.p0(<8 x i16>, ptr, <8 x i1>)

attributes #0 = { "target-features"="+mve" }
