; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <3 x i16> @f(<3 x bfloat> %x) #0 {
entry:
  %fmul = fmul <3 x bfloat> %x, splat (bfloat 0xR4580)
  %call = call <3 x i16> @llvm.fptosi.sat.v3i16.v3bf16(<3 x bfloat> %fmul)
  ret <3 x i16> %call
}

declare <3 x i16> @llvm.fptosi.sat.v3i16.v3bf16(<3 x bfloat>)

attributes #0 = { "target-features"="+fullfp16" }
