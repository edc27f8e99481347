; format: 1
; RUN: llc -O0 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; vector.extract.last.active; avoid required vector
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/vector.extract.last.active
; defuse: gate required
; witness: %x=<0, -1, 1, -31500>, %c=<true, true, false, true> -> expected the result is 0x84f4; got the result is 0xffff
; bug: x86/last-active-lane-junk-bits

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @f(<4 x i16> %x, <4 x i1> %c) {
entry:
  %call = call i16 @llvm.experimental.vector.extract.last.active.v4i16(<4 x i16> %x, <4 x i1> %c, i16 0)
  ret i16 %call
}

declare i16 @llvm.experimental.vector.extract.last.active.v4i16(<4 x i16>, <4 x i1>, i16)
