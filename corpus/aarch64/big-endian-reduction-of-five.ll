; format: 1
; RUN: llc -O3 -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; vector.reduce.smin
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/vector.reduce.smin
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04, at 0x6001af80 -> expected the result is 0x1; got the result is 0x0
; bug: big-endian-reduction-of-three

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define i1 @f(ptr %p) {
entry:
  %load = load <5 x i8>, ptr %p, align 1
  %trunc = trunc <5 x i8> %load to <5 x i1>
  %call = call i1 @llvm.vector.reduce.smin.v5i1(<5 x i1> %trunc)
  ret i1 %call
}

declare i1 @llvm.vector.reduce.smin.v5i1(<5 x i1>)
