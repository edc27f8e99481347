; format: 1
; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in attributor ;; memcpy
; pass: attributor
; defuse: shows code
; defuse: hide argument in memcpy
; defuse: avoid memcpy
; defuse: gate attributor
; witness: %p=&a[0]; a: 9 bytes of noise 2471 -> expected it returns; got poison or undef where noundef is promised
; cause: The align of an argument of a call that accesses nothing is moved to the parameter, together with noundef.
; report: llvm/llvm-project#224817
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr dereferenceable(8) %p) {
entry:
  call void @llvm.memcpy.p0.p0.i16(ptr align 4 %p, ptr align 1 %p, i16 0, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i16(ptr, ptr, i16, i1)
