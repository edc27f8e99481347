; format: 1
; RUN: llc -O2 -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; call vector vector.reduce.add
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide constant in vector/call
; defuse: avoid vector/vector.reduce.add
; defuse: gate required
; witness: no arguments -> expected the result is 0x4; got the result is 0x2
; cause: A callee reads a small vector from its stack slot as the narrow value at the end, while the caller stores the widened or promoted vector.
; report: none found
; found: fuzzing
; confirmed: the caller stores lane 0 at sp, and the callee loads it from sp+7
; since: 2026-12-30

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define i64 @f() {
entry:
  %call = call i64 @f2(<4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> splat (i8 1))
  ret i64 %call
}

define i64 @f2(<4 x i8> %x, <4 x i8> %x2, <4 x i8> %x3, <4 x i8> %x4, <4 x i8> %x5, <4 x i8> %x6, <4 x i8> %x7, <4 x i8> %x8, <4 x i8> %x9, <4 x i8> %x10, <4 x i8> %x11, <4 x i8> %x12, <4 x i8> %x13, <4 x i8> %x14, <4 x i8> %x15, <4 x i8> %x16) {
entry:
  %call = call i8 @llvm.vector.reduce.add.v4i8(<4 x i8> %x16)
  %sext = sext i8 %call to i64
  ret i64 %sext
}

declare i8 @llvm.vector.reduce.add.v4i8(<4 x i8>)
