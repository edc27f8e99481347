; format: 1
; RUN: llc -O3 -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fptrunc nnan
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: allow nnan
; defuse: hide constant in vector/fptrunc
; defuse: avoid vector/fptrunc
; defuse: gate required
; witness: no arguments -> expected lane 7 of the result is 0x7fc0 in the bits 0x7fc0; got lane 7 of the result is 0x0
; bug: bfloat-rounding-carries-out-of-nan

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define <8 x bfloat> @f() {
entry:
  %fptrunc = fptrunc <8 x float> <float 0x43F0000020000000, float 0.000000e+00, float 0.000000e+00, float 0x7FF0000000000000, float 0x7FF0000000000000, float 0.000000e+00, float 0.000000e+00, float 0xFFFFFFFFE0000000> to <8 x bfloat>
  ret <8 x bfloat> %fptrunc
}
