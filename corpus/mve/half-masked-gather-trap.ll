; format: 1
; RUN: llc -filetype=obj -mtriple=thumbv8.1m.main-none-eabihf -O2 < %s
; component: mve
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: SIGTRAP in ARM Instruction Selection ;; masked.gather
; pass: ARM Instruction Selection
; bug: half-extract-cannot-select
; defuse: shows crash
; defuse: vague-crash SIGTRAP in ARM Instruction Selection
; defuse: hide constant in half/vector/masked.gather
; defuse: avoid half/vector/masked.gather
; defuse: gate required
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <8 x half> @f(<8 x ptr> %p) #0 {
entry:
  %bitcast = bitcast i8 1 to <8 x i1>
  %call = call <8 x half> @llvm.masked.gather.v8f16.v8p0(<8 x ptr> align 2 %p, <8 x i1> %bitcast, <8 x half> zeroinitializer)
  ret <8 x half> %call
}

declare <8 x half> @llvm.masked.gather.v8f16.v8p0(<8 x ptr>, <8 x i1>, <8 x half>)

attributes #0 = { "target-features"="+mve" }
