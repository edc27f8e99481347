; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in codegenprepare ;; bitcast or shl store zext
; pass: codegenprepare
; defuse: shows code
; defuse: hide shl in or
; defuse: hide bitcast in zext
; defuse: hide or in store
; defuse: avoid half/bitcast
; defuse: avoid odd/or
; defuse: gate codegenprepare
; witness: %p=&a[0], %weight=bits 0x7f05, %tag=14710; a: 16 bytes of count 0 -> expected 76 39 00 06 07 08 09 0a; got 03 76 39 00 07 08 09 0a
; cause: A store of a float and an integer packed into one word is split in two, and the upper half goes one allocation size further on, which for i24 is a byte too far.
; report: none found
; found: fuzzing
; confirmed: llc -O0 writes bytes 0 to 5; llc -O2 writes bytes 0 to 2 and 4 to 6

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, half %weight, i16 %tag) {
  %bits = bitcast half %weight to i16
  %low = zext i16 %bits to i48
  %wide = zext i16 %tag to i48
  %high = shl i48 %wide, 24
  %pair = or i48 %low, %high
  store i48 %pair, ptr %p
  ret void
}
