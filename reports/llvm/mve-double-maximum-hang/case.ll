; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s
; component: mve
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: hang in ARM Instruction Selection ;; maximum
; pass: ARM Instruction Selection
; defuse: shows hang
; defuse: vague-crash hang in ARM Instruction Selection
; defuse: avoid vector/maximum
; defuse: gate required
; cause: The legalizer never finishes with the minimum or maximum of two lanes of double.
; report: llvm/llvm-project#221539
; found: upstream
; confirmed: llc alone does not end on it

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, ptr %q) #0 {
  %x = load <2 x double>, ptr %p, align 8
  %y = load <2 x double>, ptr %q, align 8
  %larger = call <2 x double> @llvm.maximum.v2f64(<2 x double> %x, <2 x double> %y)
  store <2 x double> %larger, ptr %p, align 8
  ret void
}

declare <2 x double> @llvm.maximum.v2f64(<2 x double>, <2 x double>)

attributes #0 = { "target-features"="+mve.fp" }
