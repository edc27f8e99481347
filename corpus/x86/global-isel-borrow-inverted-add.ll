; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -global-isel < %s
; component: x86
; flags: -global-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; add zext
; pass: instruction selection, or a later pass that cannot be turned off
; bug: global-isel-borrow-inverted
; defuse: shows code
; defuse: avoid odd/wide/add
; defuse: avoid odd/wide/zext
; defuse: gate selector
; witness: %p=&a[0], %x=8; a: 16 bytes of count 0, at 0x6001aff0 -> expected a+8 holds 00 00 00 00 00 00 00 00; got a+8 holds 01 00 00 00 00 00 00 00
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i126 %x) {
entry:
  %add = add i126 %x, 0
  %sext = sext i126 %add to i128
  store i128 %sext, ptr %p, align 16
  ret void
}
