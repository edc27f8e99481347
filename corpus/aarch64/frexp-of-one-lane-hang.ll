; format: 1
; RUN: llc -filetype=obj -mtriple=aarch64-unknown-linux-gnu -O1 < %s
; component: aarch64
; kind: crash
; bad: 22
; finding: llvm-crash: hang in AArch64 Instruction Selection ;; frexp
; pass: AArch64 Instruction Selection
; defuse: shows hang
; defuse: vague-crash hang in AArch64 Instruction Selection
; defuse: avoid single/vector/frexp
; defuse: gate required
; bug: x86/frexp-exponents-widened

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call { <1 x double>, <1 x i32> } @llvm.frexp.v1f64.v1i32(<1 x double> zeroinitializer)
  %extract = extractvalue { <1 x double>, <1 x i32> } %call, 1
  store <1 x i32> %extract, ptr %p, align 4
  ret void
}

declare { <1 x double>, <1 x i32> } @llvm.frexp.v1f64.v1i32(<1 x double>)
