; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; bitcast vector.compress
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide argument in vector/bitcast
; defuse: avoid vector/vector.compress
; defuse: gate required
; witness: %x=2 -> expected lane 0 of the result is 0x1; got lane 0 of the result is 0x0
; bug: rvv/vector-compress-split

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <4 x i64> @f(i4 %x) #0 {
entry:
  %bitcast = bitcast i4 %x to <4 x i1>
  %call = call <4 x i64> @llvm.experimental.vector.compress.v4i64(<4 x i64> splat (i64 1), <4 x i1> %bitcast, <4 x i64> zeroinitializer)
  ret <4 x i64> %call
}

declare <4 x i64> @llvm.experimental.vector.compress.v4i64(<4 x i64>, <4 x i1>, <4 x i64>)

attributes #0 = { "target-features"="+sve" }
