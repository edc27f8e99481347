; format: 1
; RUN: opt -passes=lower-matrix-intrinsics -S -pass-remarks=lower-matrix-intrinsics -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: SIGSEGV at DebugLoc::getLine in lower-matrix-intrinsics<>
; pass: lower-matrix-intrinsics<>
; defuse: shows crash
; defuse: crash SIGSEGV at DebugLoc::getLine in lower-matrix-intrinsics<>
; cause: The remark about a matrix that two stores share reads the line of a debug location that is not there.
; report: none found
; found: seeds
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call <4 x float> @llvm.matrix.transpose.v4f32(<4 x float> zeroinitializer, i32 2, i32 2)
  store <4 x float> %call, ptr %p
  store <4 x float> %call, ptr %p
  ret void
}

declare <4 x float> @llvm.matrix.transpose.v4f32(<4 x float>, i32, i32)
