; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: a flag on getelementptr adds poison in codegenprepare ;; inbounds-reordered
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode inbounds-reordered
; defuse: gate codegenprepare
; witness: %p=&a[0], %i=-1, %c=true; a: 12 bytes of noise 2833, a[11..]=ea -> expected it returns; got memory access through a poison or undef pointer
; cause: The sunk address adds the variable index before the constant offset and keeps inbounds on both steps.
; report: none found
; found: given
; confirmed: the output first steps inbounds from p by i, which for i=-4 leaves the object

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p, i64 %i, i1 %c) {
entry:
  %mid = getelementptr inbounds i8, ptr %p, i64 12
  %q = getelementptr inbounds i8, ptr %mid, i64 %i
  br i1 %c, label %use, label %no

use:
  %v = load i8, ptr %q
  ret i8 %v

no:
  ret i8 0
}
