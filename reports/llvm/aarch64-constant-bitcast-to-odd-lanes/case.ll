; format: 1
; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; bitcast vector.reduce.or
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide constant in vector/bitcast
; defuse: avoid odd/vector/vector.reduce.or
; defuse: avoid odd/vector/bitcast
; defuse: gate required
; witness: no arguments -> expected the result is 0x11111; got the result is 0x1
; cause: A constant vector that is cast to lanes whose width does not divide its own is folded as if each lane kept its value.
; report: not searched
; found: fuzzing
; confirmed: the result was worked out from the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i20 @f() {
entry:
  %bitcast = bitcast <5 x i32> splat (i32 1) to <8 x i20>
  %call = call i20 @llvm.vector.reduce.or.v8i20(<8 x i20> %bitcast)
  ret i20 %call
}

declare i20 @llvm.vector.reduce.or.v8i20(<8 x i20>)
