; format: 1
; RUN: llc -filetype=obj -O2 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: crash
; bad: 16 17 18 19 20 21 22
; good: 13
; finding: llvm-crash: Cannot select store in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select store in AArch64 Instruction Selection
; cause: A predicate argument beyond the fourth is passed in memory by a store of <vscale x 8 x i1> that has no pattern.
; report: none found
; found: fuzzing
; confirmed: llc alone cannot select it
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() #0 {
entry:
  %call = call tailcc i256 @callee(<vscale x 8 x i1> zeroinitializer, <vscale x 8 x i1> zeroinitializer, i32 0, <vscale x 8 x i1> zeroinitializer, <vscale x 8 x i1> zeroinitializer, <vscale x 8 x i1> zeroinitializer, { i64, float } zeroinitializer, i64 0, i256 0)
  ret void
}

declare tailcc i256 @callee(<vscale x 8 x i1>, <vscale x 8 x i1>, i32 zeroext, <vscale x 8 x i1>, <vscale x 8 x i1>, <vscale x 8 x i1>, { i64, float }, i64, i256) #1

attributes #0 = { "target-features"="+sve2" }
attributes #1 = { vscale_range(2, 2) "target-features"="+sve2" nounwind noinline }
