; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: Cannot select insert_vector_elt in ARM Instruction Selection
; pass: ARM Instruction Selection
; bug: half-extract-cannot-select
; defuse: shows crash
; defuse: crash Cannot select insert_vector_elt in ARM Instruction Selection
; witness: llc: Cannot select: _: v8f16 = insert_vector_elt _, _, Constant:i32<1> (in ARM Instruction Selection)
; cause: With integer-only MVE, a shuffle of half lanes becomes an insert_vector_elt that has no pattern.
; report: perhaps llvm/llvm-project#200688
; found: fuzzing
; confirmed: llc alone fails on it

target triple = "thumbv8.1m.main-none-eabihf"

define void @f(<2 x half> %x, ptr %p) #0 {
entry:
  %shuffle = shufflevector <2 x half> %x, <2 x half> zeroinitializer, <5 x i32> <i32 0, i32 0, i32 0, i32 1, i32 1>
  store <5 x half> %shuffle, ptr %p, align 2
  ret void
}

attributes #0 = { "target-features"="+mve" }
