; format: 1
; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 18 19 20 21 22
; good: 13 14 15 16 17
; finding: llvm-wrong: new undefined behaviour: a pointer is not as dereferenceable as promised in attributor ;; alloca call store
; pass: attributor
; defuse: shows code
; defuse: avoid call
; defuse: avoid store
; defuse: gate attributor
; witness: no arguments -> expected it returns; got a pointer is not as dereferenceable as promised
; cause: An alloca is cut down to the bytes that are accessed, but a call is still promised that all of it is dereferenceable.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %alloca = alloca [13 x i32], align 16
  call void @f2(ptr align 4 %alloca, i64 0, float 0.000000e+00, i64 0, i64 0, i64 0)
  ret void
}

define void @f2(ptr %p, i64 %x, float %x2, i64 %x3, i64 %x4, i64 %x5) {
entry:
  store i32 0, ptr %p, align 1
  ret void
}
