; format: 1
; RUN: opt -S -passes=aggressive-instcombine -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 16 17 18 19 20 21 22
; good: 13 14 15
; finding: llvm-wrong: new undefined behaviour: memory access out of bounds in aggressive-instcombine ;; or shl zext
; pass: aggressive-instcombine
; defuse: shows code
; defuse: hide shl in or
; defuse: hide zext in shl
; defuse: hide constant in shl
; defuse: gate aggressive-instcombine
; witness: %p=&a[6]; a: 8 bytes of noise 750, i8 a[0]=0, i8 a[1]=15, i8 a[7]=15; @unknown.effect #1 does not return -> expected it gets to a call @unknown.effect(), which does not return; got memory access out of bounds
; cause: Two loads are merged at the first, although a call between them need not return and the second address need not be valid until it has.
; report: none found
; found: fuzzing
; confirmed: the output loads two bytes before the call
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(ptr noalias %p) {
entry:
  %gep = getelementptr i8, ptr %p, i64 1
  %load = load i8, ptr %gep, align 1
  %zext = zext i8 %load to i16
  %shl = shl i16 %zext, 8
  %gep2 = getelementptr i8, ptr %p, i64 2
  call void @unknown.effect()
  %load2 = load i8, ptr %gep2, align 1
  %zext2 = zext i8 %load2 to i16
  %shl2 = shl i16 %zext2, 16
  %or = or disjoint i16 %shl, %shl2
  ret i16 %or
}

declare void @unknown.effect()
