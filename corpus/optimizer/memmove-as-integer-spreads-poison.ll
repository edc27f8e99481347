; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: default<O2>
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: poison appeared in instcombine ;; memmove
; pass: instcombine
; bug: memcpy-as-integer-spreads-poison
; defuse: shows code
; defuse: define argument
; defuse: avoid memmove
; defuse: gate instcombine
; witness: %p=&b[120], %x=poison, %p2=&b[120]; a: 256 bytes of faint 3253; b: 256 bytes of count 2925, b[120..]=7c 7d 7e 7f 80 81 82 83 -> expected 7d 7e 7f 80 81 82 83 84; got poison poison poison poison poison poison poison 84
; found: fuzzing

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i8 %x, ptr %p2) {
entry:
  store i8 %x, ptr %p, align 1
  call void @llvm.memmove.p0.p0.i64(ptr align 1 %p, ptr align 1 %p2, i64 8, i1 false)
  ret void
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
