; format: 1
; RUN: llc -O0 -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 17 18 19 20 21 22
; good: 13 14 15 16
; finding: llvm-wrong: wrong machine code ;; mul trunc zext
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide zext in vector/mul
; defuse: hide trunc in vector/zext
; defuse: hide argument in vector/zext
; defuse: avoid odd/vector/mul
; defuse: gate required
; witness: %x=<0, 64, -4, 8, 2>, %x2=<72, 4, 32767, 120, -3> -> expected lane 1 of the result is 0x100; got lane 1 of the result is 0x0
; cause: On a big-endian target, the operand of a long multiplication is narrowed by a uzp1 that takes the upper half of each lane.
; report: not searched
; found: fuzzing
; confirmed: the machine code was read, by a model

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define <5 x i32> @f(<5 x i32> %x, <5 x i16> %x2) {
entry:
  %trunc = trunc <5 x i32> %x to <5 x i16>
  %zext = zext <5 x i16> %trunc to <5 x i32>
  %zext2 = zext <5 x i16> %x2 to <5 x i32>
  %mul = mul <5 x i32> %zext, %zext2
  ret <5 x i32> %mul
}
