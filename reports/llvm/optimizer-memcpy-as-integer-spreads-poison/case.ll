; format: 1
; RUN: opt -passes='default<O1>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: poison appeared in instcombine ;; memcpy memset
; pass: instcombine
; defuse: shows code
; defuse: define argument
; defuse: avoid memcpy
; defuse: avoid memset
; defuse: gate instcombine
; witness: %x=poison, %p=&a[128], %p2=&b[128]; a: 256 bytes of count 2299; b: 256 bytes of faint 2791, b[128..]=01 00 00 00 -> expected 00 00 cc cd ce cf d0 d1; got poison poison cc cd ce cf d0 d1
; cause: A small memcpy becomes a load and a store of one integer, so a poison byte makes its neighbours poison.
; report: llvm/llvm-project#176685
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(i8 %x, ptr %p, ptr %p2) {
entry:
  call void @llvm.memset.p0.i64(ptr align 2 %p2, i8 %x, i64 2, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %p, ptr align 1 %p2, i64 4, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
