; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: default<O2>
; kind: wrong
; bad: 22
; finding: llvm-wrong: poison appeared in instcombine ;; memcpy memset
; pass: instcombine
; defuse: shows code
; defuse: avoid memcpy
; defuse: avoid memset
; defuse: gate instcombine
; witness: %p=&a[0], %x=poison; a: 9 bytes of noise 47, a[0..]=8d d2 06 ad ba af 72 5f; @g: noise 3640 -> expected ba af 72 5f; got poison poison poison poison
; cause: A memcpy of eight bytes becomes a load and a store of i64, so one poison byte poisons all eight.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@g = global [2 x i32] zeroinitializer, align 16

define void @f(ptr %p, i8 %x) {
entry:
  call void @llvm.memset.p0.i64(ptr align 1 %p, i8 %x, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 @g, ptr align 1 %p, i64 8, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
