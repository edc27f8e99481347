; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 20 21 22
; finding: llvm-wrong: wrong machine code ;; trunc vector.extract.last.active
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide trunc in vector/vector.extract.last.active
; defuse: hide argument in vector/trunc
; defuse: avoid odd/vector/vector.extract.last.active
; defuse: gate required
; witness: %x=<1, -1, -4056>, %x2=<2047, -3809, 23059> -> expected the result is 0xf11f; got the result is 0x5a13
; cause: The search for the last active lane tests whole promoted mask lanes, whose upper bits were never cleared.
; report: none found
; found: fuzzing
; confirmed: the assembly tests all of esi and edx where only bit 0 is the mask
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(<3 x i16> %x, <3 x i16> %x2) {
entry:
  %trunc = trunc <3 x i16> %x to <3 x i1>
  %call = call i16 @llvm.experimental.vector.extract.last.active.v3i16(<3 x i16> %x2, <3 x i1> %trunc, i16 1)
  ret i16 %call
}

declare i16 @llvm.experimental.vector.extract.last.active.v3i16(<3 x i16>, <3 x i1>, i16)
