; format: 1
; RUN: opt -passes=sroa -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: poison appeared in sroa ;; alloca memcpy store
; pass: sroa
; defuse: shows code
; defuse: define argument
; defuse: hide alloca in memcpy
; defuse: hide alloca in store
; defuse: avoid memcpy
; defuse: gate sroa
; witness: %x=poison, %p=&a[128]; a: 256 bytes of noise 1645 -> expected 00 00 00 00 00 00 00 23; got poison poison poison poison poison poison poison 23
; cause: Bytes that were stored apart are joined into one value, so one poison byte makes its neighbours poison.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 %x, ptr %p) {
entry:
  %alloca = alloca [8 x i8], align 4
  store double 0.000000e+00, ptr %alloca, align 4
  store i8 %x, ptr %alloca, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %p, ptr align 1 %alloca, i64 8, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
