; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -mattr=+mve -O0 < %s
; component: mve
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: Cannot select extract_vector_elt in ARM Instruction Selection
; pass: ARM Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select extract_vector_elt in ARM Instruction Selection
; cause: With integer-only MVE, a shuffle of half lanes becomes an extract_vector_elt to float that has no pattern.
; report: perhaps llvm/llvm-project#200688
; found: fuzzing
; confirmed: llc alone fails on it

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define void @f(<8 x half> %x, ptr %p) #0 {
  %y = shufflevector <8 x half> %x, <8 x half> zeroinitializer, <8 x i32> <i32 4, i32 4, i32 5, i32 4, i32 4, i32 4, i32 4, i32 4>
  call void @llvm.masked.store.v8f16.p0(<8 x half> %y, ptr align 2 %p, <8 x i1> splat (i1 true))
  ret void
}

declare void @llvm.masked.store.v8f16.p0(<8 x half>, ptr, <8 x i1>)

attributes #0 = { "target-features"="+mve" }
