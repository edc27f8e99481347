; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-none-eabi < %s
; component: mve
; level: 0
; kind: differ
; bad: 22
; finding: differ: Go avoids an unsound rule of LLVM
; cause: the access at gather 1 of block 1
; acknowledged: Unsound step: LLVM truncates zero-extended offsets to a lane.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define <16 x i8> @f(ptr %p, <16 x i16> %x) #0 {
entry:
  br label %loop

loop:
  %zext = zext <16 x i16> %x to <16 x i32>
  %gep = getelementptr i8, ptr %p, <16 x i32> %zext
  %call = call <16 x i8> @llvm.masked.gather.v16i8.v16p0(<16 x ptr> align 1 %gep, <16 x i1> splat (i1 true), <16 x i8> zeroinitializer)
  br label %loop

exit:
  ret <16 x i8> %call
}

declare <16 x i8> @llvm.masked.gather.v16i8.v16p0(<16 x ptr>, <16 x i1>, <16 x i8>)

attributes #0 = { "target-features"="+mve" }
