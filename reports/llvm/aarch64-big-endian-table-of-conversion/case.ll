; format: 1
; RUN: llc -O2 -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; good: 13 14
; finding: llvm-wrong: wrong machine code ;; fptosi shufflevector
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide fptosi in vector/shufflevector
; defuse: avoid vector/fptosi
; defuse: gate required
; witness: %x=<30, -108, 2, 12, 97, 68, 21, -2, 27, 6, 8, -127, 64, -127, 6, -12>, %x2=<48.900475, -428.23965, 70.879196, 2.25, -0, -1e-45, -0.043698527, 4.75, -1.2489173, 0.009517357, 0, 0, 510.3619, 0.23061159, 1, -188.56181>, %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected a+0 holds 1e ?? 02 02 00 44 15 04 ?? 00 08 00 ?? 81 01 f4; got a+0 holds 1e fe 02 00 00 44 15 00 ff 00 08 00 01 81 00 f4
; cause: On a big-endian target, a truncation or a conversion to narrow lanes becomes a table look-up that takes the wrong bytes of each lane.
; report: none found
; found: fuzzing
; confirmed: the assembly looks the bytes up with tbl after a rev16
; since: 2026-12-31

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(<16 x i8> %x, <16 x float> %x2, ptr %p) {
entry:
  %fptoui = fptoui <16 x float> %x2 to <16 x i8>
  %shuffle = shufflevector <16 x i8> %x, <16 x i8> %fptoui, <16 x i32> <i32 0, i32 17, i32 2, i32 19, i32 20, i32 5, i32 6, i32 23, i32 24, i32 25, i32 10, i32 27, i32 28, i32 13, i32 30, i32 15>
  store <16 x i8> %shuffle, ptr %p, align 1
  ret void
}
