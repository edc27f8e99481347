; format: 1
; RUN: llc -O1 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; umul.fix.sat
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/wide/umul.fix.sat
; defuse: gate required
; witness: %x=0xec9765e1280b87ff55797b8212a3 -> expected the result is 0x6d53beb03cfef7fcdc537a2931da in the bits 0x3fffffffffffffffffffffffffffe; got the result is 0x3ffffffffffffffffffffffffffff
; cause: Where a saturating unsigned fixed-point product is split in two and its scale is above one half, overflow is read from the wrong quarter of the product.
; report: none found
; found: fuzzing
; confirmed: the square of the witness, shifted by the scale, is below 2^114
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i114 @f(i114 %x) {
entry:
  %call = call i114 @llvm.umul.fix.sat.i114(i114 %x, i114 %x, i32 113)
  ret i114 %call
}

declare i114 @llvm.umul.fix.sat.i114(i114, i114, i32)
