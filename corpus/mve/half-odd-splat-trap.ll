; format: 1
; RUN: llc -filetype=obj -mtriple=thumbv8.1m.main-none-eabi -O0 < %s
; component: mve
; kind: crash
; bad: 22
; finding: llvm-crash: SIGTRAP in ARM Instruction Selection ;; insertelement shufflevector
; pass: ARM Instruction Selection
; defuse: shows crash
; defuse: vague-crash SIGTRAP in ARM Instruction Selection
; defuse: hide insertelement in half/vector/shufflevector
; defuse: avoid odd/half/vector/shufflevector
; defuse: avoid odd/half/vector/insertelement
; defuse: gate required
; bug: half-extract-cannot-select

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define <5 x half> @f(half %x) #0 {
entry:
  %insert = insertelement <5 x half> zeroinitializer, half %x, i64 0
  %shuffle = shufflevector <5 x half> %insert, <5 x half> zeroinitializer, <5 x i32> zeroinitializer
  ret <5 x half> %shuffle
}

attributes #0 = { "target-features"="+mve" }
