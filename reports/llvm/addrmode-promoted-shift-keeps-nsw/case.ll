; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=aarch64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: a flag on shl adds poison in codegenprepare ;; promotion-keeps-flags
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode promotion-keeps-flags
; defuse: gate codegenprepare
; witness: %p=&a[0]; a: 1 bytes of count 0, a[0..]=00 -> expected 0; got poison
; cause: A zext moves above a masked shl nsw, which keeps the flag although its negative operand is now a large positive one.
; report: none found
; found: fuzzing
; confirmed: the output has shl nsw i32 of 0xffff01 by 12, which overflows

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(ptr %p) {
  %byte = load i8, ptr %p
  %odd = zext i8 %byte to i24
  %negative = or i24 %odd, -256
  %shifted = shl nsw i24 %negative, 12
  %wide = zext i24 %shifted to i32
  %low = and i32 %wide, 65535
  ret i32 %low
}
