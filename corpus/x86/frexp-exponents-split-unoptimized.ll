; format: 1
; RUN: llc -filetype=obj -mtriple=x86_64-unknown-linux-gnu -O0 < %s
; component: x86
; kind: crash
; bad: 22
; finding: llvm-crash: SIGSEGV at MachineFunctionPass::runOnFunction in Fast Register Allocator ;; frexp
; pass: Fast Register Allocator
; bug: frexp-exponents-widened
; defuse: shows crash
; defuse: vague-crash SIGSEGV at MachineFunctionPass::runOnFunction in Fast Register Allocator
; defuse: avoid vector/frexp
; defuse: gate required
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define { <4 x double>, <4 x i32> } @f(<4 x double> %x) {
entry:
  %call = call { <4 x double>, <4 x i32> } @llvm.frexp.v4f64.v4i32(<4 x double> %x)
  ret { <4 x double>, <4 x i32> } %call
}

declare { <4 x double>, <4 x i32> } @llvm.frexp.v4f64.v4i32(<4 x double>)
