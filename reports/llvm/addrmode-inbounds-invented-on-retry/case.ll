; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: a flag on getelementptr adds poison in codegenprepare ;; inbounds-invented
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode inbounds-invented
; defuse: gate codegenprepare
; witness: %p=&a[0], %i=8, %j=2, %c=true; a: 2 bytes of count 0 -> expected a call @report(&a[20]); got a call @report(poison)
; cause: When the index of a gep does not fit, the matcher retries with the base in a register and forgets that the gep lacks inbounds.
; report: none found
; found: fuzzing
; confirmed: the output has an inbounds gep and the input has none

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i64 %i, i64 %j, i1 %c) {
entry:
  %row = getelementptr i16, ptr %p, i64 %i
  %a = getelementptr i16, ptr %row, i64 %j
  br i1 %c, label %use, label %no

use:
  call void @report(ptr %a)
  ret void

no:
  ret void
}

declare void @report(ptr) #0

attributes #0 = { cold }
