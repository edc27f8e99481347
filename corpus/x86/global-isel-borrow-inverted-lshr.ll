; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -global-isel < %s
; component: x86
; flags: -global-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; lshr
; pass: instruction selection, or a later pass that cannot be turned off
; bug: global-isel-borrow-inverted
; defuse: shows code
; defuse: avoid wide/lshr
; defuse: gate selector
; witness: %x=110, %p=&a[0]; a: 32 bytes of faint 4062, at 0x6001afe0 -> expected a+0 holds ff ff ff ff ff ff ff ff ff ff ff ff ff ff ff ff; got a+0 holds ff ff 03 00 00 00 00 00 00 00 fc ff ff ff ff ff
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i256 %x, ptr %p) {
entry:
  %and = and i256 %x, 127
  %lshr = lshr i256 -1, %and
  store i256 %lshr, ptr %p, align 16
  ret void
}
