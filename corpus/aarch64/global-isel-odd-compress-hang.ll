; format: 1
; RUN: llc -filetype=obj -mtriple=aarch64-unknown-linux-gnu -O2 -global-isel < %s
; component: aarch64
; flags: -global-isel
; kind: crash
; bad: 22
; finding: llvm-crash: hang in Legalizer ;; masked.compressstore
; pass: Legalizer
; bug: global-isel-odd-shuffle-hang
; defuse: shows hang
; defuse: vague-crash hang in Legalizer
; defuse: avoid odd/vector/masked.compressstore
; defuse: gate selector
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  call void @llvm.masked.compressstore.v5i32(<5 x i32> zeroinitializer, ptr align 1 %p, <5 x i1> zeroinitializer)
  ret void
}

declare void @llvm.masked.compressstore.v5i32(<5 x i32>, ptr, <5 x i1>)

attributes #0 = { "target-features"="+sve" }
