; format: 1
; RUN: llc -mtriple=aarch64_be-unknown-linux-gnu -O2 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; trunc vector.reduce.and
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide trunc in vector/vector.reduce.and
; defuse: avoid odd/vector/vector.reduce.and
; defuse: gate required
; witness: %p=&a[0]; a: 64 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f, at 0x6001afc0 -> expected the result is 0x7; got the result is 0x4
; bug: big-endian-table-of-conversion

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define i5 @f(ptr %p) {
entry:
  %load = load <8 x i64>, ptr %p, align 1
  %trunc = trunc <8 x i64> %load to <8 x i5>
  %call = call i5 @llvm.vector.reduce.and.v8i5(<8 x i5> %trunc)
  ret i5 %call
}

declare i5 @llvm.vector.reduce.and.v8i5(<8 x i5>)
