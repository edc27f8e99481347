; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: value changed in vector-combine ;; mul shufflevector umax
; pass: vector-combine
; defuse: shows code
; defuse: hide shufflevector in vector/umax
; defuse: hide umax in vector/mul
; defuse: hide umax in vector/shufflevector
; defuse: avoid vector/umax
; defuse: gate vector-combine
; witness: %x=<12, 118, 5, 56> -> expected 24; got 5
; cause: A chain of shuffles with a minimum at one step and a product at the next is taken for a reduction by the minimum.
; report: none found
; found: fuzzing
; confirmed: the output is one vector.reduce.umin
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(<4 x i8> %x) {
entry:
  %shuffle = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 2, i32 3, i32 poison, i32 poison>
  %call = call <4 x i8> @llvm.umin.v4i8(<4 x i8> %x, <4 x i8> %shuffle)
  %shuffle2 = shufflevector <4 x i8> %call, <4 x i8> poison, <4 x i32> <i32 1, i32 poison, i32 poison, i32 poison>
  %mul = mul <4 x i8> %call, %shuffle2
  %extract = extractelement <4 x i8> %mul, i64 0
  ret i8 %extract
}

declare <4 x i8> @llvm.umin.v4i8(<4 x i8>, <4 x i8>)
