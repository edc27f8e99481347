; format: 1
; RUN: opt -passes=loop-versioning -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in loop-versioning ;; store
; pass: loop-versioning
; defuse: shows code
; defuse: define argument
; defuse: hide argument in store
; defuse: hide constant in store
; defuse: hide constant in br
; defuse: avoid store
; defuse: gate loop-versioning
; witness: %p=&a[114], %p2=poison; a: 258 bytes of count 3483; b: 256 bytes of count 2089 -> expected it returns; got branch on poison or undef
; cause: The run-time check for overlap branches on a pointer that the loop need never use, without a freeze.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2) {
entry:
  br label %loop

loop:
  store i8 0, ptr %p, align 8
  br i1 false, label %bb, label %bb2

bb:
  store i8 0, ptr %p2, align 8
  br label %bb2

bb2:
  br i1 false, label %loop, label %exit

exit:
  ret void
}
