; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; level: 1
; kind: differ
; bad: 22
; finding: differ: Go avoids a hazard that no run shows: immediate of 512 does not encode
; cause: Go avoids a hazard that no run shows: immediate of 512 does not encode, at scatter 1 of block 1
; acknowledged: Unsound step: docs/mve.md lists the hazard.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi <4 x i32> [ %add, %loop ], [ zeroinitializer, %entry ]
  %gep = getelementptr i32, ptr %p, <4 x i32> %phi
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> zeroinitializer, <4 x ptr> align 4 %gep, <4 x i1> zeroinitializer)
  %add = add <4 x i32> %phi, splat (i32 128)
  br label %loop
}

declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
