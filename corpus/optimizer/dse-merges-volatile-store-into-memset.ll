; format: 1
; RUN: opt -passes='default<O3>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; passes: default<O3>
; kind: wrong
; bad: 22
; finding: llvm-wrong: calls or volatile accesses changed in dse ;; call memset store
; pass: dse
; defuse: shows code
; defuse: hide argument in memset
; defuse: hide argument in call
; defuse: hide argument in store
; defuse: avoid memset
; defuse: gate dse
; witness: %p=&a[0]; a: 128 bytes of count 0 -> expected a volatile store of 2 bytes (&a[0], 0); got missing
; bug: dse-merges-volatile-store

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  call void @f2(ptr %p)
  store volatile i16 0, ptr %p, align 8
  ret void
}

define void @f2(ptr %p) #0 {
entry:
  call void @llvm.memset.p0.i64(ptr align 1 %p, i8 -40, i64 4, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

attributes #0 = { "target-cpu"="cortex-a55" }
