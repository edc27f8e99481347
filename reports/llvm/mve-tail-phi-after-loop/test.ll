; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, <8 x i8> %x) #0 {
entry:
  br label %loop

loop:
  %phi = phi i32 [ %add, %loop ], [ 15, %entry ]
  %phi2 = phi <8 x i8> [ zeroinitializer, %entry ], [ %add2, %loop ]
  %add = add i32 %phi, -8
  %call = call <8 x i1> @llvm.arm.mve.vctp16(i32 %phi)
  call void @llvm.masked.store.v8i8.p0(<8 x i8> zeroinitializer, ptr align 1 %p, <8 x i1> %call)
  %add2 = add <8 x i8> %x, splat (i8 2)
  %cmp = icmp sle i32 %phi, 8
  br i1 %cmp, label %exit, label %loop

exit:
  store <8 x i8> %phi2, ptr %p, align 4
  ret void
}

declare <8 x i1> @llvm.arm.mve.vctp16(i32)

declare void @llvm.masked.store.v8i8.p0(<8 x i8>, ptr, <8 x i1>)

attributes #0 = { "target-features"="+mve" }
