; format: 1
; RUN: llc -O0 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: wrong machine code ;; ashr mul smax
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide ashr in vector/smax
; defuse: hide mul in vector/ashr
; defuse: hide constant in vector/smax
; defuse: avoid vector/smax
; defuse: gate required
; witness: %x=<0, 9075> -> expected the result is 0x1; got the result is 0x3
; cause: A saturating doubling product of two 16-bit lanes becomes sqdmulh on the 32-bit lanes that they were promoted to.
; report: none found
; found: fuzzing
; confirmed: the assembly has sqdmulh on .2s
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i2 @f(<2 x i16> %x) {
entry:
  %sext = sext <2 x i16> %x to <2 x i32>
  %sext2 = sext <2 x i16> %x to <2 x i32>
  %mul = mul <2 x i32> %sext, %sext2
  %ashr = ashr <2 x i32> %mul, splat (i32 15)
  %call = call <2 x i32> @llvm.smin.v2i32(<2 x i32> %ashr, <2 x i32> splat (i32 32767))
  %trunc = trunc <2 x i32> %call to <2 x i16>
  %cmp = icmp uge <2 x i16> zeroinitializer, %trunc
  %bitcast = bitcast <2 x i1> %cmp to i2
  ret i2 %bitcast
}

declare <2 x i32> @llvm.smin.v2i32(<2 x i32>, <2 x i32>)
