; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: a flag on or adds poison in vector-combine ;; bitcast or
; pass: vector-combine
; defuse: shows code
; defuse: drop vector/or
; defuse: hide bitcast in vector/or
; defuse: hide constant in vector/or
; defuse: gate vector-combine
; witness: %x=1 -> expected <poison, 1, 1, 1>; got <poison, poison, poison, poison>
; cause: The or moves ahead of the bitcast with its disjoint flag, so an overlap in one lane poisons all four.
; report: llvm/llvm-project#222554
; found: rediscovered
; confirmed: the output has or disjoint on the whole word
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <4 x i16> @f(i64 %x) {
entry:
  %bitcast = bitcast i64 %x to <4 x i16>
  %or = or disjoint <4 x i16> %bitcast, splat (i16 1)
  ret <4 x i16> %or
}
