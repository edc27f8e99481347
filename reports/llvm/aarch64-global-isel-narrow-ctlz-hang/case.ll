; format: 1
; RUN: llc -O3 -global-isel -mtriple=aarch64-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 17 18 21 22
; good: 19 20
; finding: llvm-crash: hang in Legalizer ;; ctlz
; pass: Legalizer
; defuse: shows hang
; defuse: vague-crash hang in Legalizer
; defuse: avoid odd/vector/ctlz
; defuse: gate selector
; cause: GlobalISel's legalizer never ends on a ctlz of lanes narrower than a byte.
; report: llvm/llvm-project#185411
; found: fuzzing
; confirmed: llc alone is still running after five seconds
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <2 x i6> @f() {
entry:
  %call = call <2 x i6> @llvm.ctlz.v2i6(<2 x i6> zeroinitializer, i1 true)
  ret <2 x i6> %call
}

declare <2 x i6> @llvm.ctlz.v2i6(<2 x i6>, i1)
