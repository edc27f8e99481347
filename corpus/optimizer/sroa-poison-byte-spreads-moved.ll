; format: 1
; RUN: opt -passes=sroa -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: poison appeared in sroa ;; alloca getelementptr memmove store
; pass: sroa
; defuse: shows code
; defuse: define argument
; defuse: hide alloca in memmove
; defuse: hide alloca in getelementptr
; defuse: hide getelementptr in store
; defuse: avoid memmove
; defuse: gate sroa
; witness: %x=poison, %p=&a[0]; a: 8 bytes of noise 2838 -> expected 00 poison undef undef; got poison poison undef undef
; bug: sroa-poison-byte-spreads

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i16 %x, ptr %p) {
entry:
  %alloca = alloca [3 x i32], align 16
  %gep = getelementptr i8, ptr %alloca, i64 4
  store i16 %x, ptr %gep, align 4
  %gep2 = getelementptr i8, ptr %alloca, i64 4
  store i8 0, ptr %gep2, align 4
  call void @llvm.memmove.p0.p0.i64(ptr align 1 %p, ptr align 1 %alloca, i64 8, i1 false)
  ret void
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
