; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 22
; finding: llvm-wrong: a value with undef is less defined in codegenprepare ;; add zext
; pass: codegenprepare
; defuse: shows code
; defuse: drop add
; defuse: hide add in zext
; defuse: gate codegenprepare
; witness: %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 -> expected 00 02 03 04 05 06 07 08; got undef 02 03 04 05 06 07 08
; bug: promotion-widens-undef

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(ptr %p) {
entry:
  %load = load i8, ptr %p, align 1
  %add = add nuw i8 %load, undef
  %zext = zext i8 %add to i16
  store i16 %zext, ptr %p, align 1
  ret void
}
