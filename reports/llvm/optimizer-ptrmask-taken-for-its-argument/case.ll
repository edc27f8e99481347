; format: 1
; RUN: opt -passes=gvn -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in gvn ;; getelementptr load ptrmask store
; pass: gvn
; defuse: shows code
; defuse: hide getelementptr in ptrmask
; defuse: hide ptrmask in load
; defuse: hide getelementptr in store
; defuse: avoid ptrmask
; defuse: gate gvn
; witness: %p=&a[0]; a: 5 bytes of count 0, a[3..]=03 -> expected 3; got 0
; cause: Alias analysis looks through llvm.ptrmask as if it returned its argument, so an access through the result is taken to hit the same bytes.
; report: llvm/llvm-project#197082
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p) {
entry:
  %gep = getelementptr i32, ptr %p, i64 1
  store i8 0, ptr %gep, align 1
  %call = call ptr @llvm.ptrmask.p0.i64(ptr %gep, i64 -2)
  %load = load i8, ptr %call, align 1
  ret i8 %load
}

declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
