; RUN: llc -O2 -fast-isel -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, <4 x i16> %x) #0 {
entry:
  %gep = getelementptr <{ i8 }>, ptr %p, <4 x i16> %x, i32 0
  call void @llvm.masked.scatter.v4f32.v4p0(<4 x float> zeroinitializer, <4 x ptr> align 4 %gep, <4 x i1> splat (i1 true))
  ret void
}

declare void @llvm.masked.scatter.v4f32.v4p0(<4 x float>, <4 x ptr>, <4 x i1>)

attributes #0 = { vscale_range(2, 2) "target-features"="+sve2" }
