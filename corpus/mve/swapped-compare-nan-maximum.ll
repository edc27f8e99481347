; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -O0 < %s
; component: mve
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; maximum nnan
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: allow nnan
; defuse: hide constant in vector/maximum
; defuse: avoid odd/vector/maximum
; defuse: gate required
; witness: %x=<0.04132158, 14.364835, bits 0xffc00000> -> expected lane 2 of the result is 0x7fc00000 in the bits 0x7fc00000; got lane 2 of the result is 0x0
; bug: swapped-compare-nan

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define <3 x float> @f(<3 x float> %x) #0 {
entry:
  %call = call <3 x float> @llvm.maximum.v3f32(<3 x float> %x, <3 x float> zeroinitializer)
  ret <3 x float> %call
}

declare <3 x float> @llvm.maximum.v3f32(<3 x float>, <3 x float>)

attributes #0 = { "target-features"="+mve.fp" }
