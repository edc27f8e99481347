; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 18 19 20 21 22
; good: 13 14 15 16 17
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in function-attrs ;; ceil nofpclass
; pass: function-attrs
; defuse: shows code
; defuse: forget nofpclass
; defuse: hide argument in ceil
; defuse: hide ceil in ret
; defuse: avoid ceil
; defuse: gate function-attrs
; witness: %x=1e-45 -> expected it returns; got poison or undef where noundef is promised
; cause: The result is inferred to be noundef, although an attribute on the call's argument can make it poison.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define float @f(float noundef %x) {
entry:
  %call = call float @llvm.ceil.f32(float nofpclass(sub) %x)
  ret float %call
}

declare float @llvm.ceil.f32(float)
