; format: 1
; RUN: opt -passes=attributor -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: misaligned memory access in attributor ;; load memmove store
; pass: attributor
; defuse: shows code
; defuse: hide argument in memmove
; defuse: hide load in store
; defuse: hide argument in load
; defuse: avoid memmove
; defuse: gate attributor
; witness: %p=&a[0], %p2=&b[0], %c=true; a: 1 bytes of noise 3224, a[0..]=74; b: 4 bytes of noise 105 -> expected it returns; got misaligned memory access
; cause: A load is given the alignment that a call on only one later path promises.
; report: not searched
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2, i1 %c) {
entry:
  %load = load i8, ptr %p, align 1
  store i8 %load, ptr %p2, align 4
  br i1 %c, label %exit2, label %exit

exit:
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %p, ptr align 1 %p, i64 4, i1 false)
  ret void

exit2:
  ret void
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
