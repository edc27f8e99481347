; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; level: 1
; kind: differ
; bad: 22
; finding: differ: offsets differs: neither is cheaper
; cause: the offsets at gather 1 of block 1, recurrence 1
; acknowledged: Even: LLVM folds the first addresses into one constant expression.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

@g = external dso_local global [4352 x i8], align 16

define void @f(<4 x ptr> %p, ptr %p2) #0 {
entry:
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> zeroinitializer, <4 x ptr> align 4 %p, <4 x i1> zeroinitializer)
  br label %loop

loop:
  %phi = phi <4 x i32> [ zeroinitializer, %entry ], [ %add, %loop ]
  %gep = getelementptr i32, ptr @g, <4 x i32> %phi
  %call = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %gep, <4 x i1> splat (i1 true), <4 x i32> zeroinitializer)
  store <4 x i32> %call, ptr %p2, align 4
  %add = add <4 x i32> %phi, splat (i32 1)
  br label %loop
}

declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, <4 x i1>)

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)

attributes #0 = { "target-features"="+mve" }
