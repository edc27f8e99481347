; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -global-isel < %s
; component: x86
; flags: -global-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; and ashr
; pass: instruction selection, or a later pass that cannot be turned off
; bug: global-isel-borrow-inverted
; defuse: shows code
; defuse: avoid wide/and
; defuse: avoid wide/ashr
; defuse: gate selector
; witness: %x=-7 -> expected the result is 0xffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff; got the result is 0xffffffffffffffffffffffffffffffffffffffffffffff0000000000000000ff
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i256 @f(i256 %x) {
entry:
  %and = and i256 %x, 124
  %ashr = ashr i256 %x, %and
  ret i256 %ashr
}
