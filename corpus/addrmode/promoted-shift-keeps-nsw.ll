; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: promoted shift keeps nsw
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode promotion-keeps-flags
; defuse: gate codegenprepare
; witness: p holds 1 -> returns 4096; LLVM says poison
; cause: A zext moves above a masked shl nsw, which keeps the flag although its negative operand is now a large positive one.
; report: none found
; found: fuzzing
; confirmed: the output has shl nsw i32 of 0xffff01 by 12, which overflows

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
