; format: 1
; RUN: opt -passes=separate-const-offset-from-gep -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in separate-const-offset-from-gep ;; add getelementptr store trunc
; pass: separate-const-offset-from-gep
; defuse: shows code
; defuse: drop add
; defuse: hide add in trunc
; defuse: hide trunc in getelementptr
; defuse: gate separate-const-offset-from-gep
; witness: %p=&a[4340], %x=-128; a: 7028 bytes of noise -4054 -> expected a2 6b 46 07 c8 76 c8 05; got 00 00 46 07 c8 76 c8 05
; bug: split-offset-through-trunc

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i16 %x) {
entry:
  %add = add nsw i16 %x, -1
  %trunc = trunc i16 %add to i8
  %gep = getelementptr [3 x i32], ptr %p, i8 %trunc
  store i16 0, ptr %gep, align 1
  ret void
}
