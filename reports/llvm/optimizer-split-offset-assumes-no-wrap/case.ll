; format: 1
; RUN: opt -passes=separate-const-offset-from-gep -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in separate-const-offset-from-gep ;; add getelementptr
; pass: separate-const-offset-from-gep
; defuse: shows code
; defuse: drop getelementptr
; defuse: hide add in getelementptr
; defuse: hide constant in add
; defuse: gate separate-const-offset-from-gep
; witness: %p=&a[128], %x=127; a: 256 bytes of count 3182 -> expected &a[0]; got &a[256]
; cause: A constant is moved out of the narrow index of an inbounds getelementptr, as if that index could not wrap to a negative one.
; report: llvm/llvm-project#183402
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define ptr @f(ptr %p, i8 %x) {
entry:
  %add = add i8 %x, 1
  %gep = getelementptr inbounds i8, ptr %p, i8 %add
  ret ptr %gep
}
