; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O3 < %s
; component: x86
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; bitcast select
; pass: instruction selection, or a later pass that cannot be turned off
; bug: bitcast-to-odd-bool-vector
; defuse: shows code
; defuse: hide constant in vector/select
; defuse: avoid odd/vector/bitcast
; defuse: avoid odd/vector/select
; defuse: gate required
; witness: no arguments -> expected lane 8 of the result is 0x0; got lane 8 of the result is 0x1
; found: fuzzing

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <12 x i8> @f() {
entry:
  %bitcast = bitcast i12 1 to <12 x i1>
  %select = select <12 x i1> %bitcast, <12 x i8> splat (i8 1), <12 x i8> zeroinitializer
  ret <12 x i8> %select
}
