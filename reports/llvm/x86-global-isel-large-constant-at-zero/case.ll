; format: 1
; RUN: llc -O2 -global-isel -code-model=large -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 21 22
; finding: llvm-wrong: machine code faults ;; store
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/store
; defuse: gate selector
; witness: %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected it returns; got it faults
; cause: Under the large code model, GlobalISel loads a vector constant from address 0.
; report: not searched
; found: fuzzing
; confirmed: the machine code was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  store <4 x i32> zeroinitializer, ptr %p, align 8
  ret void
}
