; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O3 -fast-isel < %s
; component: aarch64
; flags: -fast-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: machine code faults ;; load
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid single/wide/vector/load
; defuse: gate selector
; witness: %x=<48>, %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f, at 0x6001af80 -> expected it returns; got it faults at 0x30
; bug: fast-isel-wide-lane-argument

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <1 x i128> @f(<1 x i128> %x, ptr %p) {
entry:
  %load = load <1 x i128>, ptr %p, align 1
  ret <1 x i128> %load
}
