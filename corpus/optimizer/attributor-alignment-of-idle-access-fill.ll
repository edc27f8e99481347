; format: 1
; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in attributor ;; memset
; pass: attributor
; defuse: shows code
; defuse: hide argument in memset
; defuse: avoid memset
; defuse: gate attributor
; witness: %p=&a[0]; a: 9 bytes of faint 1212 -> expected it returns; got poison or undef where noundef is promised
; bug: attributor-alignment-of-idle-access

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr dereferenceable(8) %p) {
entry:
  call void @llvm.memset.p0.i64(ptr align 4 %p, i8 1, i64 0, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
