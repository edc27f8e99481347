; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: a value with undef is less defined in codegenprepare ;; promotion-widens-undef
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode promotion-widens-undef
; defuse: gate codegenprepare
; witness: %p=&a[0]; a: 8 bytes of count 0, a[0..]=00 01 02 03 -> expected 0; got 0x0 with any bits in 0xffffffff
; cause: Moving a zext above an or replaces its undef operand by a wide undef, whose high bits need not be zero.
; report: none found
; found: review
; confirmed: instsimplify folds the output to 4294967295

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @f(ptr %p) {
  %v = load i32, ptr %p
  %any = or i32 %v, undef
  %wide = zext i32 %any to i64
  %high = lshr i64 %wide, 32
  ret i64 %high
}
