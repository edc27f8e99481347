; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -O0 < %s
; component: mve
; kind: crash
; bad: 22
; finding: llvm-crash: SIGTRAP in ARM Instruction Selection ;; masked.scatter
; pass: ARM Instruction Selection
; defuse: shows crash
; defuse: vague-crash SIGTRAP in ARM Instruction Selection
; defuse: avoid half/vector/masked.scatter
; defuse: gate required
; bug: half-extract-cannot-select

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define void @f(half %x, <8 x ptr> %p, i8 %x2) #0 {
entry:
  %insert = insertelement <8 x half> zeroinitializer, half %x, i64 0
  %bitcast = bitcast i8 %x2 to <8 x i1>
  call void @llvm.masked.scatter.v8f16.v8p0(<8 x half> %insert, <8 x ptr> align 2 %p, <8 x i1> %bitcast)
  ret void
}

declare void @llvm.masked.scatter.v8f16.v8p0(<8 x half>, <8 x ptr>, <8 x i1>)

attributes #0 = { "target-features"="+mve" }
