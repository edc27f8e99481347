; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 19 20 21 22
; finding: llvm-wrong: machine code faults in x86-isel ;; vector.compress
; pass: x86-isel
; defuse: shows code
; defuse: hide constant in wide/vector/vector.compress
; defuse: avoid wide/vector/vector.compress
; defuse: gate x86-isel
; witness: %c=<false, false> -> expected it returns; got it faults
; cause: The expansion of a compress moves the whole vector through a stack slot with an aligned move, though the slot is aligned only for a lane.
; report: not searched
; found: fuzzing
; confirmed: the machine code was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x i128> @f(<2 x i1> %c) #0 {
entry:
  %call = call <2 x i128> @llvm.experimental.vector.compress.v2i128(<2 x i128> zeroinitializer, <2 x i1> %c, <2 x i128> zeroinitializer)
  ret <2 x i128> %call
}

declare <2 x i128> @llvm.experimental.vector.compress.v2i128(<2 x i128>, <2 x i1>, <2 x i128>)

attributes #0 = { "target-features"="+fma" }
