; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; load zext
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/load
; defuse: avoid odd/vector/zext
; defuse: gate required
; witness: %p=&a[0]; a: 9 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08, at 0x6001aff7 -> expected lane 1 of the result is 0x4; got lane 1 of the result is 0x0
; bug: load-of-lanes-that-straddle-bytes

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <12 x i8> @f(ptr %p) {
entry:
  %load = load <12 x i6>, ptr %p, align 1
  %zext = zext <12 x i6> %load to <12 x i8>
  ret <12 x i8> %zext
}
