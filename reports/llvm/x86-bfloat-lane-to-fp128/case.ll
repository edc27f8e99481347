; format: 1
; RUN: llc -O0 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 19 20 21 22
; good: 17 18
; finding: llvm-wrong: wrong machine code ;; fpext
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid single/wide/vector/fpext
; defuse: gate required
; witness: %x=<-0.75> -> expected the result is 0xbffe8000000000000000000000000000; got the result is 0xbf400000
; cause: An extension of one bfloat lane to fp128 stops at float.
; report: none found
; found: fuzzing
; confirmed: the assembly returns the float, and never calls __extendsftf2
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <1 x fp128> @f(<1 x bfloat> %x) {
entry:
  %fpext = fpext <1 x bfloat> %x to <1 x fp128>
  ret <1 x fp128> %fpext
}
