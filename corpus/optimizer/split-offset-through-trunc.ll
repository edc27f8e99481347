; format: 1
; RUN: opt -passes=separate-const-offset-from-gep -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: separate-const-offset-from-gep
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in separate-const-offset-from-gep ;; sub trunc
; pass: separate-const-offset-from-gep
; defuse: shows code
; defuse: drop sub
; defuse: hide sub in trunc
; defuse: hide constant in sub
; defuse: gate separate-const-offset-from-gep
; witness: %x=-30848, %p=&a[128]; a: 256 bytes of noise 671 -> expected &a[253]; got &a[-3]
; cause: A constant is moved out through a trunc and the sext above it, on the strength of nsw in the wider type.
; report: llvm/llvm-project#221381
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define ptr @f(i16 %x, ptr %p) {
entry:
  %sub = sub nsw i16 %x, 3
  %trunc = trunc i16 %sub to i8
  %sext = sext i8 %trunc to i16
  %gep = getelementptr i8, ptr %p, i16 %sext
  ret ptr %gep
}
