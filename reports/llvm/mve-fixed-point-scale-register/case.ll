; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; fmul sitofp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide sitofp in vector/fmul
; defuse: hide constant in vector/fmul
; defuse: avoid vector/fmul
; defuse: avoid vector/sitofp
; defuse: gate required
; witness: %x=<-2, 1, 2, 4>, %p=&a[0]; a: 128 bytes of count 0 -> expected lane 0 of the result is 0x4e800000; got lane 0 of the result is 0x4a000000
; cause: The number of fraction bits is an ordinary constant. Where the function needs the same number in a register, the conversion gets that register in place of its immediate.
; report: none found
; found: fuzzing
; confirmed: the assembly has vcvt.f32.u32 with a core register as its last operand, which llvm-mc rejects

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <4 x float> @f(<4 x i32> %x, ptr %p) #0 {
  %real = uitofp <4 x i32> %x to <4 x float>
  %scaled = fmul <4 x float> %real, splat (float 2.500000e-01)
  store i32 2, ptr %p, align 4
  ret <4 x float> %scaled
}

attributes #0 = { "target-features"="+mve.fp" }
