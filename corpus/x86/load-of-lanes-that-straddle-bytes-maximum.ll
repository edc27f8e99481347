; format: 1
; RUN: llc -O3 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; vector.reduce.umax
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/vector.reduce.umax
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08, at 0x6001af80 -> expected the result is 0x706; got the result is 0x605
; bug: load-of-lanes-that-straddle-bytes

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i12 @f(ptr %p) {
entry:
  %load = load <6 x i12>, ptr %p, align 1
  %call = call i12 @llvm.vector.reduce.umax.v6i12(<6 x i12> %load)
  ret i12 %call
}

declare i12 @llvm.vector.reduce.umax.v6i12(<6 x i12>)
