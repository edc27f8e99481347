; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -O3 < %s
; component: mve
; kind: wrong
; bad: 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; maximum
; pass: instruction selection, or a later pass that cannot be turned off
; bug: swapped-compare-nan
; defuse: shows code
; defuse: allow nnan
; defuse: hide constant in half/vector/maximum
; defuse: avoid half/vector/maximum
; defuse: gate required
; witness: %x=<bits 0xfcbe, 5.9604645e-08, 3.5, bits 0x7e00> -> expected lane 3 of the result is 0x7e00 in the bits 0x7e00; got lane 3 of the result is 0x0
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define <4 x half> @f(<4 x half> %x) #0 {
entry:
  %call = call <4 x half> @llvm.minimum.v4f16(<4 x half> %x, <4 x half> zeroinitializer)
  ret <4 x half> %call
}

declare <4 x half> @llvm.minimum.v4f16(<4 x half>, <4 x half>)

attributes #0 = { "target-features"="+mve.fp" }
