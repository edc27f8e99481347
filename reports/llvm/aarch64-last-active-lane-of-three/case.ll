; format: 1
; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 20 21 22
; finding: llvm-wrong: wrong machine code ;; vector.extract.last.active
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/vector.extract.last.active
; defuse: gate required
; witness: %x=<22120, -13, 115> -> expected the result is 0x73; got the result is 0xfff3
; cause: When the search for the last active lane is widened, the lane numbers lose their last one.
; report: none found
; found: fuzzing
; confirmed: the constant of lane numbers is 0, 1, 0, 0
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @f(<3 x i16> %x) {
entry:
  %call = call i16 @llvm.experimental.vector.extract.last.active.v3i16(<3 x i16> %x, <3 x i1> splat (i1 true), i16 0)
  ret i16 %call
}

declare i16 @llvm.experimental.vector.extract.last.active.v3i16(<3 x i16>, <3 x i1>, i16)
