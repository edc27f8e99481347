; format: 1
; RUN: llc -O3 -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 13 14 16 17 18 19 20 21 22
; good: 15
; finding: llvm-wrong: wrong machine code ;; bitcast vector.reverse
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/vector.reverse
; defuse: avoid odd/vector/bitcast
; defuse: gate required
; witness: no arguments -> expected lane 0 of the result is 0x1; got lane 0 of the result is 0x0
; cause: A bitcast of i15 to a vector goes through the stack with a store of four bytes and a load of the first two.
; report: none found
; found: fuzzing
; confirmed: str w9 is followed by ldrh from the same address
; since: 2026-12-30

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define <15 x i1> @f() {
entry:
  %bitcast = bitcast i15 1 to <15 x i1>
  %call = call <15 x i1> @llvm.vector.reverse.v15i1(<15 x i1> %bitcast)
  ret <15 x i1> %call
}

declare <15 x i1> @llvm.vector.reverse.v15i1(<15 x i1>)
