; format: 1
; RUN: llc -filetype=obj -mtriple=x86_64-unknown-linux-gnu -O0 -global-isel < %s
; component: x86
; flags: -global-isel
; kind: crash
; bad: 22
; finding: llvm-crash: hang in Legalizer ;; cttz
; pass: Legalizer
; defuse: shows hang
; defuse: vague-crash hang in Legalizer
; defuse: avoid vector/cttz
; defuse: gate selector
; bug: global-isel-small-vector-store-hang

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x i8> @f(<2 x i8> %x) {
entry:
  %call = call <2 x i8> @llvm.cttz.v2i8(<2 x i8> %x, i1 false)
  ret <2 x i8> %call
}

declare <2 x i8> @llvm.cttz.v2i8(<2 x i8>, i1)
