; format: 1
; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: misaligned memory access in attributor ;; memmove store
; pass: attributor
; defuse: shows code
; defuse: hide argument in memmove
; defuse: hide argument in store
; defuse: hide constant in store
; defuse: avoid memmove
; defuse: gate attributor
; witness: %p=&a[0], %c=false; a: 9 bytes of count 1288 -> expected it returns; got misaligned memory access
; bug: attributor-alignment-from-other-path

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i1 %c) {
entry:
  store i64 0, ptr %p, align 1
  br i1 %c, label %exit, label %exit2

exit:
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %p, ptr align 1 %p, i64 24, i1 false)
  ret void

exit2:
  ret void
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
