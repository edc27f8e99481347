; format: 1
; RUN: llc -mtriple=aarch64_be-unknown-linux-gnu -O2 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; vector.reduce.or
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/vector.reduce.or
; defuse: gate required
; witness: %p=&a[0]; a: 6 bytes of count 0, a[0..]=00 01 02 03 04 05, at 0x6001affa -> expected the result is 0x607; got the result is 0x405
; cause: On a big-endian target, a reduction of three loaded lanes takes the upper half of its word from the 32-bit load.
; report: perhaps llvm/llvm-project#225436
; found: fuzzing
; confirmed: the assembly shifts the 32-bit load right by 32
; since: 2026-12-31

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define i16 @f(ptr %p) {
entry:
  %load = load <3 x i16>, ptr %p, align 2
  %call = call i16 @llvm.vector.reduce.or.v3i16(<3 x i16> %load)
  ret i16 %call
}

declare i16 @llvm.vector.reduce.or.v3i16(<3 x i16>)
