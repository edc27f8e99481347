; format: 1
; RUN: llc -filetype=obj -mtriple=aarch64-unknown-linux-gnu -O2 -global-isel < %s
; component: aarch64
; flags: -global-isel
; kind: crash
; bad: 22
; finding: llvm-crash: hang in Legalizer ;; clmul
; pass: Legalizer
; defuse: shows hang
; defuse: vague-crash hang in Legalizer
; defuse: avoid odd/vector/clmul
; defuse: gate selector
; bug: global-isel-odd-shuffle-hang

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <3 x i8> @f() {
entry:
  %call = call <3 x i8> @llvm.clmul.v3i8(<3 x i8> zeroinitializer, <3 x i8> zeroinitializer)
  ret <3 x i8> %call
}

declare <3 x i8> @llvm.clmul.v3i8(<3 x i8>, <3 x i8>)
