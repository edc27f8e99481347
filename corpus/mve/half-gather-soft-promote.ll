; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve -O1 < %s
; component: mve
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: Do not know how to soft promote this operator's operand! in ARM Instruction Selection
; pass: ARM Instruction Selection
; bug: half-extract-cannot-select
; defuse: shows crash
; defuse: crash Do not know how to soft promote this operator's operand! in ARM Instruction Selection
; witness: llc aborts with "Do not know how to soft promote this operator's operand!"
; cause: With integer-only MVE, a masked gather of half that is done lane by lane reaches a node whose half operand cannot be soft-promoted.
; report: none found
; found: fuzzing
; confirmed: llc alone fails on it

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <8 x half> @f(ptr %p) #0 {
entry:
  %gep = getelementptr i64, ptr %p, i32 0
  %load = load <8 x i16>, ptr %gep, align 4
  %cmp = icmp sge <8 x i16> %load, zeroinitializer
  %call = call <8 x half> @llvm.masked.gather.v8f16.v8p0(<8 x ptr> align 2 zeroinitializer, <8 x i1> %cmp, <8 x half> poison)
  ret <8 x half> %call
}

declare <8 x half> @llvm.masked.gather.v8f16.v8p0(<8 x ptr>, <8 x i1>, <8 x half>)

attributes #0 = { nounwind "target-features"="+mve" }
