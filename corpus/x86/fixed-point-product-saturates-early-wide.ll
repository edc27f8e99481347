; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; umul.fix.sat; avoid required wide
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid wide/umul.fix.sat
; defuse: gate required
; witness: %x=0x6f39545221c5a7b6 -> expected the result is 0x379caa2910e2d3da000000000000000 in the bits 0xffffffffffffffffe000000000000000; got the result is 0xffffffffffffffffffffffffffffffff
; bug: aarch64/fixed-point-product-saturates-early

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i128 @f(i128 %x) {
entry:
  %call = call i128 @llvm.umul.fix.sat.i128(i128 %x, i128 -1, i32 69)
  ret i128 %call
}

declare i128 @llvm.umul.fix.sat.i128(i128, i128, i32)
