; format: 1
; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in aarch64-isel ;; vector.partial.reduce.add vector.reduce.add zext
; pass: aarch64-isel
; defuse: shows code
; defuse: hide vector.partial.reduce.add in vector/vector.reduce.add
; defuse: hide zext in vector/vector.partial.reduce.add
; defuse: avoid vector/vector.partial.reduce.add
; defuse: avoid vector/vector.reduce.add
; defuse: gate aarch64-isel
; witness: %x=<92, 0, 9, 3, -126, -117, 22, -7, 95, 5, 4, 12, 19, 0, 1, -13> -> expected the result is 0xffffffffffffffff; got the result is 0xffffffffffffff84
; cause: A fixed-length partial sum is split as a scalable one, which loses the upper sums where vectors are longer than 128 bits.
; report: llvm/llvm-project#204939
; found: rediscovered
; confirmed: the assembly unpacks the high half of the whole register
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(<16 x i8> %x) #0 {
entry:
  %sext = sext <16 x i8> %x to <16 x i64>
  %call = call <2 x i64> @llvm.vector.partial.reduce.add.v2i64.v16i64(<2 x i64> zeroinitializer, <16 x i64> %sext)
  %call2 = call i64 @llvm.vector.reduce.add.v2i64(<2 x i64> %call)
  ret i64 %call2
}

declare <2 x i64> @llvm.vector.partial.reduce.add.v2i64.v16i64(<2 x i64>, <16 x i64>)

declare i64 @llvm.vector.reduce.add.v2i64(<2 x i64>)

attributes #0 = { "target-features"="+sve,+dotprod" }
