; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; umul.fix.sat; avoid required wide
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid wide/umul.fix.sat
; defuse: gate required
; witness: %x=-2, %x2=6 -> expected the result is 0x10000000000000000 in the bits 0xffffffffffffffff0000000000000000; got the result is 0xffffffffffffffffffffffffffffffff
; bug: fixed-point-product-saturates-early

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i128 @f(i8 %x, i128 %x2) {
entry:
  %call = call i128 @llvm.umul.fix.sat.i128(i128 -1, i128 %x2, i32 66)
  ret i128 %call
}

declare i128 @llvm.umul.fix.sat.i128(i128, i128, i32)
