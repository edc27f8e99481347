; format: 1
; RUN: opt -S -passes=aggressive-instcombine -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 16 17 18 19 20 21 22
; good: 13 14 15
; finding: llvm-crash: Type too small for ZExt in aggressive-instcombine ;; or shl zext
; pass: aggressive-instcombine
; defuse: shows crash
; defuse: vague-crash Type too small for ZExt
; defuse: hide or in or
; defuse: hide shl in or
; defuse: hide zext in or
; defuse: gate aggressive-instcombine
; cause: Loads are merged into one that is wider than the type in which they are combined, and the zext of it is invalid.
; report: llvm/llvm-project#207229
; found: fuzzing
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(ptr %p) {
entry:
  %load = load i8, ptr %p, align 1
  %zext = zext i8 %load to i16
  %gep = getelementptr i8, ptr %p, i64 1
  %load2 = load i8, ptr %gep, align 1
  %zext2 = zext i8 %load2 to i16
  %shl = shl i16 %zext2, 8
  %gep2 = getelementptr i8, ptr %p, i64 2
  %load3 = load i8, ptr %gep2, align 1
  %zext3 = zext i8 %load3 to i16
  %shl2 = shl i16 %zext3, 16
  %gep3 = getelementptr i8, ptr %p, i64 3
  %load4 = load i8, ptr %gep3, align 1
  %zext4 = zext i8 %load4 to i16
  %shl3 = shl i16 %zext4, 24
  %or = or i16 %shl, %zext
  %or2 = or i16 %shl2, %or
  %or3 = or i16 %shl3, %or2
  ret i16 %or3
}
