; format: 1
; RUN: llc -filetype=obj -mtriple=aarch64-unknown-linux-gnu -O0 < %s
; component: aarch64
; kind: crash
; bad: 22
; finding: llvm-crash: hang in Legalizer ;; vector.match
; pass: Legalizer
; defuse: shows hang
; defuse: vague-crash hang in Legalizer
; defuse: avoid odd/vector/vector.match
; defuse: gate selector
; bug: global-isel-odd-shuffle-hang

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <3 x i1> @f() {
entry:
  %call = call <3 x i1> @llvm.experimental.vector.match.v3i16.v8i16(<3 x i16> zeroinitializer, <8 x i16> zeroinitializer, <3 x i1> zeroinitializer)
  ret <3 x i1> %call
}

declare <3 x i1> @llvm.experimental.vector.match.v3i16.v8i16(<3 x i16>, <8 x i16>, <3 x i1>)
