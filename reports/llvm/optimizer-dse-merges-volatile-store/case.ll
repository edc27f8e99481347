; format: 1
; RUN: opt -passes=dse -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: calls or volatile accesses changed in dse ;; store store
; pass: dse
; defuse: shows code
; defuse: hide argument in store
; defuse: hide constant in store
; defuse: avoid store
; defuse: gate dse
; witness: %p=&a[0]; a: 128 bytes of count 0 -> expected a volatile store of 1 bytes (&a[0], 0); got missing
; cause: A volatile store is merged into an earlier, wider store of a constant, and so disappears.
; report: llvm/llvm-project#199728
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  store i16 0, ptr %p, align 1
  store volatile i8 0, ptr %p, align 1
  ret void
}
