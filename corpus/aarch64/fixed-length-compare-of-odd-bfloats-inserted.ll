; format: 1
; RUN: llc -filetype=obj -O2 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: crash
; bad: 22
; finding: llvm-crash: Cannot select insert_subvector in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select insert_subvector in AArch64 Instruction Selection
; bug: fixed-length-compare-of-odd-bfloats

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, <5 x bfloat> %x) #0 {
entry:
  %cmp = fcmp une <5 x bfloat> %x, zeroinitializer
  %sext = sext <5 x i1> %cmp to <5 x i32>
  store <5 x i32> %sext, ptr %p, align 4
  ret void
}

attributes #0 = { vscale_range(2, 2) "target-features"="+sve2" }
