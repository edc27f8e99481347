; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; level: 3
; kind: crash
; bad: 22
; finding: llvm-crash: SIGSEGV at FPPassManager::runOnFunction in MVE gather/scatter lowering ;; fcmp masked.gather sitofp
; pass: MVE gather/scatter lowering
; defuse: shows crash
; defuse: vague-crash SIGSEGV at FPPassManager::runOnFunction in MVE gather/scatter lowering
; defuse: hide masked.gather in vector/sitofp
; defuse: hide sitofp in vector/fcmp
; defuse: hide constant in vector/fcmp
; defuse: avoid vector/masked.gather
; defuse: avoid vector/fcmp
; defuse: gate required
; bug: erased-gather

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, <4 x ptr> %p2) #0 {
entry:
  %call = call <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr> align 4 %p2, <4 x i1> splat (i1 true), <4 x i8> zeroinitializer)
  store <4 x i8> %call, ptr %p, align 4
  %call2 = call <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr> align 4 %p2, <4 x i1> splat (i1 true), <4 x i8> zeroinitializer)
  %sitofp = sitofp <4 x i8> %call2 to <4 x float>
  %cmp = fcmp ord <4 x float> %sitofp, zeroinitializer
  %select = select <4 x i1> %cmp, <4 x float> zeroinitializer, <4 x float> zeroinitializer
  ret void
}

declare <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr>, <4 x i1>, <4 x i8>)

attributes #0 = { "target-features"="+mve.fp" }
