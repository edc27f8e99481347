; format: 1
; RUN: llc -O1 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; fma
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid fma
; defuse: gate required
; witness: %p=&a[128], %x=-0.75, %p2=&b[128]; a: 257 bytes of count 1168, a[133..]=ce cf, at 0x6001aeff; b: 256 bytes of noise 3391, at 0x60035f00 -> expected b+128 holds 9b 4f ed 50 3f c1 c6 c3 9b f9 0e 7e 44 c7 df f4; got b+128 holds 9a 4f ed 50 3f c1 c6 c3 9b f9 0e 7e 44 c7 df f4
; cause: An fma of bfloat is computed as one of float and then rounded again.
; report: perhaps llvm/llvm-project#131531
; found: fuzzing
; confirmed: the assembly calls fmaf and then __truncsfbf2
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, bfloat %x, ptr %p2) {
entry:
  %gep = getelementptr i8, ptr %p, i64 5
  %load = load bfloat, ptr %gep, align 2
  %call = call bfloat @llvm.fma.bf16(bfloat %x, bfloat %load, bfloat 0xR3F80)
  store bfloat %call, ptr %p2, align 4
  ret void
}

declare bfloat @llvm.fma.bf16(bfloat, bfloat, bfloat)
