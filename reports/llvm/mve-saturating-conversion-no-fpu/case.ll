; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s
; component: mve
; kind: crash
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-crash: Cannot select fp_to_sint_sat in ARM Instruction Selection
; pass: ARM Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select fp_to_sint_sat in ARM Instruction Selection
; cause: With integer-only MVE, a saturating conversion from float is taken for legal, and no instruction does it.
; report: llvm/llvm-project#193319
; found: upstream
; confirmed: llc alone fails on it

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p) #0 {
  %x = load <4 x float>, ptr %p, align 4
  %whole = call <4 x i32> @llvm.fptosi.sat.v4i32.v4f32(<4 x float> %x)
  store <4 x i32> %whole, ptr %p, align 4
  ret void
}

declare <4 x i32> @llvm.fptosi.sat.v4i32.v4f32(<4 x float>)

attributes #0 = { "target-features"="+mve" }
