; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: SIGTRAP in ARM Instruction Selection
; pass: ARM Instruction Selection
; bug: half-extract-cannot-select
; defuse: shows crash
; defuse: vague-crash SIGTRAP in ARM Instruction Selection
; defuse: hide constant in half/vector/masked.load
; defuse: avoid half/vector/masked.load
; defuse: gate required
; witness: llc: SIGTRAP (in ARM Instruction Selection)
; cause: With integer-only MVE, a masked load or gather of half that is done lane by lane into a zero vector reaches unreachable code.
; report: none found
; found: fuzzing
; confirmed: llc alone fails on it

target triple = "thumbv8.1m.main-none-eabihf"

define <8 x half> @f(ptr %p, <8 x i8> %x) #0 {
entry:
  %cmp = icmp ult <8 x i8> %x, splat (i8 1)
  %call = call <8 x half> @llvm.masked.load.v8f16.p0(ptr align 1 %p, <8 x i1> %cmp, <8 x half> zeroinitializer)
  ret <8 x half> %call
}

attributes #0 = { "target-features"="+mve" }
