; format: 1
; RUN: llc -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-wrong: wrong machine code ;; vector.reduce.xor
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/vector.reduce.xor
; defuse: gate required
; witness: %x=4 -> expected the result is 0x1; got the result is 0x0
; cause: On a big-endian target, one lane of an i4 that is cast to two lanes is taken to be undefined, and with it their reduction.
; report: not searched
; found: fuzzing
; confirmed: the machine code was read, by a model

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define i2 @f(i4 %x) {
entry:
  %bitcast = bitcast i4 %x to <2 x i2>
  %call = call i2 @llvm.vector.reduce.xor.v2i2(<2 x i2> %bitcast)
  ret i2 %call
}

declare i2 @llvm.vector.reduce.xor.v2i2(<2 x i2>)
