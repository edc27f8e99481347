; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; level: 2
; kind: differ
; bad: 22
; finding: differ: access differs: neither is cheaper
; cause: the access at scatter 1 of block 0
; acknowledged: Even: LLVM folds the offsets umin(x, 0) to 0, but neither side lowers the scatter.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, <1 x i8> %x) #0 {
entry:
  %call = call <1 x i8> @llvm.umin.v1i8(<1 x i8> %x, <1 x i8> zeroinitializer)
  %gep = getelementptr i8, ptr %p, <1 x i8> %call
  call void @llvm.masked.scatter.v1i8.v1p0(<1 x i8> zeroinitializer, <1 x ptr> align 1 %gep, <1 x i1> zeroinitializer)
  ret void
}

declare <1 x i8> @llvm.umin.v1i8(<1 x i8>, <1 x i8>)

declare void @llvm.masked.scatter.v1i8.v1p0(<1 x i8>, <1 x ptr>, <1 x i1>)

attributes #0 = { "target-features"="+mve" }
