; format: 1
; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: a pointer is not as dereferenceable as promised in attributor ;; getelementptr load ptrmask
; pass: attributor
; defuse: shows code
; defuse: hide getelementptr in ptrmask
; defuse: hide getelementptr in load
; defuse: hide argument in getelementptr
; defuse: avoid ptrmask
; defuse: gate attributor
; witness: %p=&a[24]; a: 25 bytes of noise 3836, a[0..]=46 47 dd 73 6d e5 c6 83 -> expected it returns; got a pointer is not as dereferenceable as promised
; cause: An access at a negative offset makes the bytes above the pointer dereferenceable.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %gep = getelementptr [3 x i64], ptr %p, i64 -1
  %load = load i64, ptr %gep, align 1
  %call = call ptr @llvm.ptrmask.p0.i64(ptr %gep, i64 -32)
  ret void
}

declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
