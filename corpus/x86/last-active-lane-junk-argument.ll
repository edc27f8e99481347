; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; vector.extract.last.active
; pass: instruction selection, or a later pass that cannot be turned off
; bug: last-active-lane-junk-bits
; defuse: shows code
; defuse: avoid vector/vector.extract.last.active
; defuse: gate required
; witness: %c=<true, false>, %x=<2, 0xc1e86ce8> -> expected the result is 0x2; got the result is 0xc1e86ce8
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(<2 x i1> %c, <2 x i32> %x) {
entry:
  %call = call i32 @llvm.experimental.vector.extract.last.active.v2i32(<2 x i32> %x, <2 x i1> %c, i32 1)
  ret i32 %call
}

declare i32 @llvm.experimental.vector.extract.last.active.v2i32(<2 x i32>, <2 x i1>, i32)
