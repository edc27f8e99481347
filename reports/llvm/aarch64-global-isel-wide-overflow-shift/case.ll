; format: 1
; RUN: llc -O0 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 18 19 20 21 22
; good: 13 14 15 16 17
; finding: llvm-wrong: wrong machine code ;; smul.with.overflow
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/smul.with.overflow
; defuse: gate selector
; witness: no arguments -> expected lane 16 of the result is 0x0; got lane 16 of the result is 0x1
; cause: GlobalISel tests a signed product of sixteen lanes for overflow with a shift by 255 in place of 15.
; report: none found
; found: fuzzing
; confirmed: the machine code was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define { <16 x i16>, <16 x i1> } @f() {
entry:
  %call = call { <16 x i16>, <16 x i1> } @llvm.smul.with.overflow.v16i16(<16 x i16> splat (i16 1), <16 x i16> splat (i16 1))
  ret { <16 x i16>, <16 x i1> } %call
}

declare { <16 x i16>, <16 x i1> } @llvm.smul.with.overflow.v16i16(<16 x i16>, <16 x i16>)
