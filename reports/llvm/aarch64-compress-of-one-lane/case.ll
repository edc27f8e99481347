; format: 1
; RUN: llc -O2 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 20 21 22
; finding: llvm-wrong: wrong machine code ;; vector.compress
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid single/vector/vector.compress
; defuse: gate selector
; witness: no arguments -> expected the result is 0x1; got the result is 0x0
; cause: GlobalISel gives the pass-through for a compress of one lane whose mask is true.
; report: none found
; found: fuzzing
; confirmed: the assembly stores wzr and loads it as the result
; since: 2026-12-29

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <1 x i8> @f() {
entry:
  %call = call <1 x i8> @llvm.experimental.vector.compress.v1i8(<1 x i8> splat (i8 1), <1 x i1> splat (i1 true), <1 x i8> zeroinitializer)
  ret <1 x i8> %call
}

declare <1 x i8> @llvm.experimental.vector.compress.v1i8(<1 x i8>, <1 x i1>, <1 x i8>)
