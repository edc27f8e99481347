; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: extension of undef becomes a wide undef
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode promotion-widens-undef
; defuse: gate codegenprepare
; witness: any p -> returns 0; LLVM says undef in the low 32 bits
; cause: Moving a zext above an or replaces its undef operand by a wide undef, whose high bits need not be zero.
; report: none found
; found: review
; confirmed: instsimplify folds the output to 4294967295

target triple = "x86_64-unknown-linux-gnu"

define i64 @f(ptr %p) {
  %v = load i32, ptr %p
  %any = or i32 %v, undef
  %wide = zext i32 %any to i64
  %high = lshr i64 %wide, 32
  ret i64 %high
}
