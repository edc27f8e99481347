; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: calls or volatile accesses changed in codegenprepare ;; bitcast or shl store zext
; pass: codegenprepare
; defuse: shows code
; defuse: hide or in atomic/store
; defuse: hide shl in or
; defuse: hide bitcast in zext
; defuse: gate codegenprepare
; witness: %p=&a[0], %weight=-0.5, %tag=0xd1c3fa90; a: 128 bytes of count 0 -> expected an atomic store of 8 bytes (&a[0], 0xd1c3fa90bf000000); got missing
; cause: A store of an integer and a float packed into one word is split in two even if it is atomic.
; report: llvm/llvm-project#199592
; found: upstream
; confirmed: the output has two plain stores, and llc -O2 emits two 4-byte moves

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, float %weight, i32 %tag) {
  %bits = bitcast float %weight to i32
  %low = zext i32 %bits to i64
  %wide = zext i32 %tag to i64
  %high = shl i64 %wide, 32
  %pair = or i64 %low, %high
  store atomic i64 %pair, ptr %p release, align 8
  ret void
}
