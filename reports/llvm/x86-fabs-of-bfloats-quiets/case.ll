; format: 1
; RUN: llc -O0 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: gate selector
; witness: %x=<2.25, bits 0xffae, -148, -9.1835e-41, 1.1754944e-38, -5.6819514e+25, 1.25, -0.75> -> expected lane 1 of the result is 0xffae; got lane 1 of the result is 0xffee
; cause: fabs of bfloats goes through float and back, which quiets a signaling NaN.
; report: not searched
; found: fuzzing
; confirmed: the result was read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <8 x bfloat> @f(<8 x bfloat> %x) {
entry:
  ret <8 x bfloat> %x
}
