; format: 1
; RUN: llc -filetype=obj -mtriple=thumbv8.1m.main-none-eabi -O2 < %s
; component: mve
; kind: crash
; bad: 22
; finding: llvm-crash: Cannot select setcc in ARM Instruction Selection
; pass: ARM Instruction Selection
; bug: x86/maximum-of-fp128
; defuse: shows crash
; defuse: crash Cannot select setcc in ARM Instruction Selection
; found: fuzzing
; confirmed: llc alone fails on it

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define half @f(half %x) #0 {
entry:
  %call = call half @llvm.maximum.f16(half 0xH0000, half %x)
  ret half %call
}

declare half @llvm.maximum.f16(half, half)

attributes #0 = { "target-features"="+mve.fp" }
