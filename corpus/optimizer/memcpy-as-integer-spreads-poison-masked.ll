; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: default<O2>
; kind: wrong
; bad: 22
; finding: llvm-wrong: poison appeared in instcombine ;; masked.store memcpy
; pass: instcombine
; defuse: shows code
; defuse: define argument
; defuse: avoid single/vector/masked.store
; defuse: avoid memcpy
; defuse: gate instcombine
; witness: %x=<poison>, %p=&a[0], %p2=&b[0]; a: 128 bytes of noise 1043; b: 128 bytes of noise 2130, b[0..]=9e da 10 96 a2 23 5a 48 -> expected da 10 96 a2 23 5a 48 3f; got poison poison poison poison poison poison poison 3f
; bug: memcpy-as-integer-spreads-poison

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(<1 x i8> %x, ptr %p, ptr %p2) {
entry:
  call void @llvm.masked.store.v1i8.p0(<1 x i8> %x, ptr align 1 %p2, <1 x i1> splat (i1 true))
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %p, ptr align 1 %p2, i64 8, i1 false)
  ret void
}

declare void @llvm.masked.store.v1i8.p0(<1 x i8>, ptr, <1 x i1>)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
