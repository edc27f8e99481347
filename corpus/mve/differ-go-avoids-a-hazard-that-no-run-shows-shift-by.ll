; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-none-eabi < %s
; component: mve
; level: 3
; kind: differ
; bad: 22
; finding: differ: Go avoids a hazard that no run shows: shift by the induction hoisted as a shift of it
; cause: Go avoids a hazard that no run shows: shift by the induction hoisted as a shift of it, at gather 1 of block 1

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define <1 x i8> @f(ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi <1 x i8> [ zeroinitializer, %entry ], [ %add, %loop ]
  %shl = shl <1 x i8> splat (i8 -1), %phi
  %gep = getelementptr half, ptr %p, <1 x i8> %shl
  %call = call <1 x i8> @llvm.masked.gather.v1i8.v1p0(<1 x ptr> align 1 %gep, <1 x i1> splat (i1 true), <1 x i8> zeroinitializer)
  %add = add <1 x i8> %phi, splat (i8 1)
  br label %loop

exit:
  ret <1 x i8> %call
}

declare <1 x i8> @llvm.masked.gather.v1i8.v1p0(<1 x ptr>, <1 x i1>, <1 x i8>)

attributes #0 = { "target-features"="+mve" }
