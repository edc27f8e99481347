; format: 1
; RUN: llc -O3 -global-isel -mtriple=x86_64-unknown-linux-gnu -filetype=obj < %s
; component: x86
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: hang in Legalizer ;; store
; pass: Legalizer
; defuse: shows hang
; defuse: vague-crash hang in Legalizer
; defuse: avoid vector/store
; defuse: gate selector
; cause: GlobalISel's legalizer never ends on a store of a vector narrower than a register.
; report: none found
; found: fuzzing
; confirmed: llc alone is still running after ten seconds

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  store <4 x i8> zeroinitializer, ptr %p, align 1
  ret void
}
