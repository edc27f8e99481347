; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 20 21 22
; finding: llvm-crash: Possible incorrect use of EVT::getVectorNumElements() for scalable vector. Scalable flag may be dropped, use EVT::getVectorElementCount() instead in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash Possible incorrect use of EVT::getVectorNumElements() for scalable vector. Scalable flag may be dropped, use EVT::getVectorElementCount() instead in AArch64 Instruction Selection
; cause: The expansion of minimumnum unrolls a scalable vector.
; report: none found
; found: fuzzing
; confirmed: llc alone fails on it
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <vscale x 2 x half> @f(<vscale x 2 x half> %x) #0 {
entry:
  %call = call <vscale x 2 x half> @llvm.minimumnum.nxv2f16(<vscale x 2 x half> zeroinitializer, <vscale x 2 x half> %x)
  ret <vscale x 2 x half> %call
}

declare <vscale x 2 x half> @llvm.minimumnum.nxv2f16(<vscale x 2 x half>, <vscale x 2 x half>)

attributes #0 = { "target-features"="+sve2" }
