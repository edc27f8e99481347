; format: 1
; RUN: opt -passes=sroa -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: sroa
; kind: wrong
; bad: 22
; finding: llvm-wrong: poison appeared in sroa ;; alloca memcpy memset store
; pass: sroa
; defuse: shows code
; defuse: hide alloca in memcpy
; defuse: hide alloca in memset
; defuse: hide alloca in store
; defuse: avoid memcpy
; defuse: avoid memset
; defuse: gate sroa
; witness: %p=&a[0]; a: 128 bytes of count 0 -> expected 00 00 00 00 00 00 00 08; got poison poison poison poison poison poison poison 08
; bug: sroa-poison-byte-spreads

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %alloca = alloca [2 x i32], align 4
  store i64 0, ptr %alloca, align 4
  call void @llvm.memset.p0.i64(ptr align 4 %alloca, i8 poison, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %p, ptr align 1 %alloca, i64 8, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
