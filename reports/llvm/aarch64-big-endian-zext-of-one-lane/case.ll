; format: 1
; RUN: llc -O2 -fast-isel -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 16 17 18 19 20 21 22
; good: 13 14 15
; finding: llvm-wrong: wrong machine code ;; zext
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid single/vector/zext
; defuse: gate required
; witness: %x=<1> -> expected the result is 0x1; got the result is 0x100000000
; cause: A zext of one lane becomes a zip with zeros in little-endian order, so the value lands in the upper half.
; report: none found
; found: fuzzing
; confirmed: the assembly is zip1 of the argument and zeros, between two rev64
; since: 2026-12-29

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define <1 x i64> @f(<1 x i32> %x) {
entry:
  %zext = zext <1 x i32> %x to <1 x i64>
  ret <1 x i64> %zext
}
