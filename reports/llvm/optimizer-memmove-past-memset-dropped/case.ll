; format: 1
; RUN: opt -passes=memcpyopt -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-wrong: value changed in memcpyopt ;; getelementptr memmove memset
; pass: memcpyopt
; defuse: shows code
; defuse: hide getelementptr in memmove
; defuse: hide argument in memmove
; defuse: hide argument in memset
; defuse: avoid memmove
; defuse: avoid memset
; defuse: gate memcpyopt
; witness: %p=&a[0]; a: 128 bytes of zeros, i8 a[1]=1, i8 a[2]=2 -> expected 02 02 00 00 00 00 00 00; got 00 02 00 00 00 00 00 00
; cause: A memmove within memory that a memset filled is deleted, although its source reaches past the filled bytes.
; report: llvm/llvm-project#206451
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 2, i1 false)
  %gep = getelementptr i8, ptr %p, i64 1
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %p, ptr align 1 %gep, i64 2, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
