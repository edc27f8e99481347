; format: 1
; RUN: opt -passes=attributor -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; good: 13 14
; finding: llvm-wrong: poison appeared in attributor
; pass: attributor
; defuse: shows code
; defuse: gate attributor
; witness: %p=&a[0]; a: 1 bytes of noise 3212 -> expected &a[0]; got poison
; cause: A pointer that is only returned gets align 4 on the result, though nothing is known of it.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define ptr @f(ptr %p) {
entry:
  ret ptr %p
}
