; format: 1
; RUN: llc -filetype=obj -mtriple=x86_64-unknown-linux-gnu -O0 -global-isel < %s
; component: x86
; flags: -global-isel
; kind: crash
; bad: 22
; finding: llvm-crash: hang in Legalizer ;; ctlz
; pass: Legalizer
; defuse: shows hang
; defuse: vague-crash hang in Legalizer
; defuse: avoid vector/ctlz
; defuse: gate selector
; bug: aarch64/global-isel-narrow-ctlz-hang

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x i1> @f(<2 x i1> %c) {
entry:
  %call = call <2 x i1> @llvm.ctlz.v2i1(<2 x i1> %c, i1 false)
  ret <2 x i1> %call
}

declare <2 x i1> @llvm.ctlz.v2i1(<2 x i1>, i1)
