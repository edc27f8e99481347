; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 21 22
; good: 19 20
; finding: llvm-crash: hang in AArch64 Instruction Selection ;; fcmp select
; pass: AArch64 Instruction Selection
; defuse: shows hang
; defuse: vague-crash hang in AArch64 Instruction Selection
; defuse: drop vector/fcmp
; defuse: hide fcmp in vector/select
; defuse: avoid odd/vector/fcmp
; defuse: avoid odd/vector/select
; defuse: gate required
; cause: Instruction selection never ends on a select of five bfloats by a comparison with nnan.
; report: none found
; found: fuzzing
; confirmed: llc alone does not end
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <5 x bfloat> @f(<5 x bfloat> %x) {
entry:
  %cmp = fcmp nnan ule <5 x bfloat> %x, zeroinitializer
  %select = select <5 x i1> %cmp, <5 x bfloat> <bfloat 0xR3F80, bfloat 0xRBF80, bfloat 0xR0000, bfloat 0xRBF80, bfloat 0xR40FF>, <5 x bfloat> zeroinitializer
  ret <5 x bfloat> %select
}
