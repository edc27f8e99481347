; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O3 -global-isel < %s
; component: x86
; flags: -global-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; usub.with.overflow
; pass: instruction selection, or a later pass that cannot be turned off
; bug: global-isel-borrow-inverted
; defuse: shows code
; defuse: avoid wide/usub.with.overflow
; defuse: gate selector
; witness: no arguments -> expected lane 0 of the result is 0x0; got lane 0 of the result is 0xffffffffffffffff0000000000000000ffffffffffffffff0000000000000000ffffffffffffffff0000000000000000ffffffffffffffff0000000000000000
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define { i512, i1 } @f() {
entry:
  %call = call { i512, i1 } @llvm.usub.with.overflow.i512(i512 1, i512 1)
  ret { i512, i1 } %call
}

declare { i512, i1 } @llvm.usub.with.overflow.i512(i512, i512)
