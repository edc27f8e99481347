; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: default<O2>
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in dse ;; getelementptr ptrmask store
; pass: dse
; bug: optimizer/ptrmask-taken-for-its-argument
; defuse: shows code
; defuse: hide getelementptr in ptrmask
; defuse: hide ptrmask in store
; defuse: hide getelementptr in store
; defuse: avoid ptrmask
; defuse: gate dse
; witness: %p=&a[0]; a: 17 bytes of noise 3550 -> expected 00 00 00 00 00 00 00 84; got 93 d4 b0 1d a0 4c 56 84

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %gep = getelementptr [3 x i64], ptr %p, i64 0, i64 1
  store i64 0, ptr %gep, align 1
  %call = call ptr @llvm.ptrmask.p0.i64(ptr %gep, i64 -8)
  store i64 0, ptr %call, align 1
  ret void
}

declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
