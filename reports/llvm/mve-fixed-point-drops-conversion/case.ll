; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; fmul fptosi sitofp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide fmul in vector/fptosi
; defuse: hide sitofp in vector/fmul
; defuse: hide constant in vector/fmul
; defuse: avoid vector/fmul
; defuse: avoid vector/fptosi
; defuse: gate required
; witness: %x=<0x7fffffff, 5, 28, 93> -> expected lane 1 of the result is 0x14; got lane 1 of the result is 0x0
; cause: The match for a conversion to fixed point looks through the sitofp that feeds the multiplication, so the integer is read as a float.
; report: none found
; found: fuzzing
; confirmed: the assembly is one vcvt.s32.f32 #2 on the integer argument

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <4 x i32> @f(<4 x i32> %x) #0 {
  %real = sitofp <4 x i32> %x to <4 x float>
  %scaled = fmul <4 x float> %real, splat (float 4.000000e+00)
  %whole = fptosi <4 x float> %scaled to <4 x i32>
  ret <4 x i32> %whole
}

attributes #0 = { "target-features"="+mve.fp" }
