; format: 1
; RUN: opt -passes=function-attrs -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: an access breaks a parameter's readonly, writeonly or readnone promise in function-attrs ;; call
; pass: function-attrs
; defuse: shows code
; defuse: hide argument in call
; defuse: avoid call
; defuse: gate function-attrs
; witness: %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 -> expected it returns; got an access breaks a parameter's readonly, writeonly or readnone promise
; cause: A pointer that is only passed byval is inferred to be readnone if the callee ignores its copy, although the call reads it.
; report: not searched
; found: fuzzing
; confirmed: opt's output was read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call float @f2(float 0.000000e+00, float 0.000000e+00, ptr %p)
  ret void
}

define float @f2(float %x, float %x2, ptr byval(float) %p) {
entry:
  ret float 0.000000e+00
}
