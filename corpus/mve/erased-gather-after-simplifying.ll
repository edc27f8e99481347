; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-none-eabi < %s
; component: mve
; level: 2
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: SIGSEGV at FPPassManager::runOnFunction in MVE gather/scatter lowering ;; masked.gather umax zext
; pass: MVE gather/scatter lowering
; bug: erased-gather
; defuse: shows crash
; defuse: vague-crash SIGSEGV at FPPassManager::runOnFunction in MVE gather/scatter lowering
; defuse: hide masked.gather in vector/zext
; defuse: hide zext in vector/umax
; defuse: hide constant in vector/umax
; defuse: avoid vector/masked.gather
; defuse: avoid vector/umax
; defuse: gate required
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define void @f(<4 x ptr> %p) #0 {
entry:
  %call = call <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr> align 4 %p, <4 x i1> splat (i1 true), <4 x i8> zeroinitializer)
  %sext = sext <4 x i8> %call to <4 x i16>
  %trunc = trunc <4 x i16> %sext to <4 x i8>
  %bitcast = bitcast <4 x i8> %trunc to <2 x i16>
  %call2 = call <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr> align 4 %p, <4 x i1> splat (i1 true), <4 x i8> zeroinitializer)
  %zext = zext <4 x i8> %call2 to <4 x i16>
  %call3 = call <4 x i16> @llvm.umin.v4i16(<4 x i16> %zext, <4 x i16> zeroinitializer)
  %trunc2 = trunc <4 x i16> %call3 to <4 x i8>
  ret void
}

declare <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr>, <4 x i1>, <4 x i8>)

declare <4 x i16> @llvm.umin.v4i16(<4 x i16>, <4 x i16>)

attributes #0 = { "target-features"="+mve" }
