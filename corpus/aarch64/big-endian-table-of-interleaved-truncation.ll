; format: 1
; RUN: llc -O2 -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; trunc vector.interleave
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide trunc in vector/vector.interleave
; defuse: avoid vector/vector.interleave
; defuse: gate required
; witness: %x=<25, 9, -12, 8, 0xd3f26a9b1bd63eee, 0x8000000000000000, -8, 7> -> expected lane 0 of the result is 0x1; got lane 0 of the result is 0x0
; bug: big-endian-table-of-conversion

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define <16 x i1> @f(<8 x i64> %x) {
entry:
  %trunc = trunc <8 x i64> %x to <8 x i1>
  %call = call <16 x i1> @llvm.vector.interleave2.v16i1(<8 x i1> %trunc, <8 x i1> %trunc)
  ret <16 x i1> %call
}

declare <16 x i1> @llvm.vector.interleave2.v16i1(<8 x i1>, <8 x i1>)
