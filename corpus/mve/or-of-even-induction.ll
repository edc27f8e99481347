; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-none-eabi < %s
; component: mve
; level: 2
; kind: differ
; bad: 22
; finding: differ: access differs: LLVM is cheaper
; cause: the access at gather 1 of block 1
; acknowledged: Model behind: LLVM sees that the or is an addition, since the induction stays even.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define <4 x i32> @f(i32 %x, ptr %p) #0 {
entry:
  %and = and i32 %x, 30
  %insert = insertelement <4 x i32> splat (i32 1), i32 %and, i64 0
  %shuffle = shufflevector <4 x i32> %insert, <4 x i32> zeroinitializer, <4 x i32> zeroinitializer
  br label %loop

loop:
  %phi = phi <4 x i32> [ %shuffle, %entry ], [ %add, %loop ]
  %or = or <4 x i32> splat (i32 1), %phi
  %gep = getelementptr i32, ptr %p, <4 x i32> %or
  %call = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %gep, <4 x i1> splat (i1 true), <4 x i32> zeroinitializer)
  %add = add <4 x i32> splat (i32 2), %phi
  br label %loop

exit:
  ret <4 x i32> %call
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)

attributes #0 = { "target-features"="+mve" }
