; format: 1
; RUN: llc -filetype=obj -mtriple=aarch64-unknown-linux-gnu -O2 < %s
; component: aarch64
; kind: crash
; bad: 22
; finding: llvm-crash: SIGSEGV at SelectionDAG::LegalizeVectors in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash SIGSEGV at SelectionDAG::LegalizeVectors in AArch64 Instruction Selection
; bug: x86/compress-of-odd-length-bytes

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <5 x i32> @f(<5 x i1> %c, <5 x i32> %x) #0 {
entry:
  %call = call <5 x i32> @llvm.experimental.vector.compress.v5i32(<5 x i32> zeroinitializer, <5 x i1> %c, <5 x i32> %x)
  ret <5 x i32> %call
}

declare <5 x i32> @llvm.experimental.vector.compress.v5i32(<5 x i32>, <5 x i1>, <5 x i32>)

attributes #0 = { vscale_range(2,2) "target-features"="+sve2" }
