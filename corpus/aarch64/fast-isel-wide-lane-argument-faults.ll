; format: 1
; RUN: llc -O2 -fast-isel -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: machine code faults ;; load; avoid selector single vector
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid single/vector/load
; defuse: gate selector
; witness: %x=<0xffffffffffffffffd593a734bf867be5>, %p=&a[0]; a: 128 bytes of count 0, a[0..]=00, at 0x6001af80 -> expected it returns; got it faults
; bug: fast-isel-wide-lane-argument

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <1 x i8> @f(<1 x i128> %x, ptr %p) {
entry:
  %load = load <1 x i8>, ptr %p, align 8
  ret <1 x i8> %load
}
