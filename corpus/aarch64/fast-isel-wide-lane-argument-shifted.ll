; format: 1
; RUN: llc -O2 -fast-isel -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fshl
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: gate selector
; witness: %x=<0x80000000000000000000000000000001> -> expected the result is 0x80000000000000000000000000000000; got the result is 0x0
; bug: fast-isel-wide-lane-argument

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <1 x i128> @f(<1 x i128> %x) {
entry:
  %call = call <1 x i128> @llvm.fshr.v1i128(<1 x i128> splat (i128 1), <1 x i128> zeroinitializer, <1 x i128> %x)
  ret <1 x i128> %call
}

declare <1 x i128> @llvm.fshr.v1i128(<1 x i128>, <1 x i128>, <1 x i128>)
