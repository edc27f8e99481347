; format: 1
; RUN: llc -O3 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: machine code faults in x86-isel ;; masked.store
; pass: x86-isel
; defuse: shows code
; defuse: hide constant in vector/masked.store
; defuse: avoid vector/masked.store
; defuse: gate x86-isel
; witness: %p=&a[0], %p2=<&b[0], &b[88], &b[24], &b[88], &b[64], &b[72], &b[56], &b[80]>; a: 128 bytes of count 0, at 0x6001af80; b: 128 bytes of count 64, at 0x60035f80 -> expected it returns; got it faults
; cause: When a masked store of pointers is split into scalars, each lane keeps the alignment of the whole vector.
; report: none found
; found: fuzzing
; confirmed: the assembly has movaps at offset 24
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, <8 x ptr> %p2) {
entry:
  call void @llvm.masked.store.v8p0.p0(<8 x ptr> %p2, ptr align 16 %p, <8 x i1> <i1 false, i1 true, i1 false, i1 true, i1 true, i1 false, i1 true, i1 false>)
  ret void
}

declare void @llvm.masked.store.v8p0.p0(<8 x ptr>, ptr, <8 x i1>)
