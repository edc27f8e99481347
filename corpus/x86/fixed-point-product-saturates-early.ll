; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O3 < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; umul.fix.sat
; pass: instruction selection, or a later pass that cannot be turned off
; bug: aarch64/fixed-point-product-saturates-early
; defuse: shows code
; defuse: avoid odd/wide/umul.fix.sat
; defuse: gate required
; witness: %x=0x573419dede7bfec2 -> expected the result is 0xae6833bdbcf7fd80 in the bits 0x7fffffffffffffffffffffffffffff8; got the result is 0x7ffffffffffffffffffffffffffffff
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i123 @f(i123 %x) {
entry:
  %call = call i123 @llvm.umul.fix.sat.i123(i123 -1, i123 %x, i32 122)
  ret i123 %call
}

declare i123 @llvm.umul.fix.sat.i123(i123, i123, i32)
