; format: 1
; RUN: llc -filetype=obj -mtriple=aarch64-unknown-linux-gnu -O0 < %s
; component: aarch64
; kind: crash
; bad: 22
; finding: llvm-crash: hang in Legalizer ;; masked.gather
; pass: Legalizer
; defuse: shows hang
; defuse: vague-crash hang in Legalizer
; defuse: avoid odd/vector/masked.gather
; defuse: gate selector
; bug: global-isel-odd-shuffle-hang

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(<3 x ptr> %p) #0 {
entry:
  %call = call <3 x i8> @llvm.masked.gather.v3i8.v3p0(<3 x ptr> align 4 %p, <3 x i1> zeroinitializer, <3 x i8> zeroinitializer)
  ret void
}

declare <3 x i8> @llvm.masked.gather.v3i8.v3p0(<3 x ptr>, <3 x i1>, <3 x i8>)

attributes #0 = { vscale_range(2,2) "target-features"="+sve2" }
