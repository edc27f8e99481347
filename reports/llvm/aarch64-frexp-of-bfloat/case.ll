; format: 1
; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: Cannot select srl in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select srl in AArch64 Instruction Selection
; cause: The inline expansion of frexp on bfloat makes i16 nodes after types were legalized.
; report: not searched
; found: fuzzing
; confirmed: llc alone cannot select it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(<1 x bfloat> %x, ptr %p) {
entry:
  %call = call { <1 x bfloat>, <1 x i32> } @llvm.frexp.v1bf16.v1i32(<1 x bfloat> %x)
  %extract = extractvalue { <1 x bfloat>, <1 x i32> } %call, 1
  store <1 x i32> %extract, ptr %p, align 4
  ret void
}

declare { <1 x bfloat>, <1 x i32> } @llvm.frexp.v1bf16.v1i32(<1 x bfloat>)
