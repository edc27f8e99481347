; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: value changed in instcombine ;; vector.reduce.mul zext
; pass: instcombine
; defuse: shows code
; defuse: hide zext in vector/vector.reduce.mul
; defuse: hide argument in vector/zext
; defuse: avoid single/vector/vector.reduce.mul
; defuse: gate instcombine
; witness: %c=<true> -> expected -1; got 1
; cause: The product of an odd number of sign-extended booleans is folded to 1 where all are true, and not to -1.
; report: llvm/llvm-project#199401
; found: fuzzing
; confirmed: the output is a zext of the lane
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(<1 x i1> %c) {
entry:
  %sext = sext <1 x i1> %c to <1 x i8>
  %call = call i8 @llvm.vector.reduce.mul.v1i8(<1 x i8> %sext)
  ret i8 %call
}

declare i8 @llvm.vector.reduce.mul.v1i8(<1 x i8>)
