; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; level: 2
; kind: differ
; bad: 22
; finding: differ: only one side has the access: LLVM is cheaper
; cause: the access at gather 1 of block 0
; acknowledged: Model behind: LLVM deletes a gather that only an unused conversion reads.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(<1 x ptr> %p) #0 {
entry:
  %call = call <1 x i8> @llvm.masked.gather.v1i8.v1p0(<1 x ptr> align 1 %p, <1 x i1> splat (i1 true), <1 x i8> zeroinitializer)
  %uitofp = uitofp <1 x i8> %call to <1 x double>
  %call2 = call <1 x i8> @llvm.fptosi.sat.v1i8.v1f64(<1 x double> %uitofp)
  ret void
}

declare <1 x i8> @llvm.masked.gather.v1i8.v1p0(<1 x ptr>, <1 x i1>, <1 x i8>)

declare <1 x i8> @llvm.fptosi.sat.v1i8.v1f64(<1 x double>)

attributes #0 = { "target-features"="+mve" }
