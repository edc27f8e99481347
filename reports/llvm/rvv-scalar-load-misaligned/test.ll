; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <1 x i16> @f(<1 x ptr> %p) #0 {
  %x = call <1 x i16> @llvm.masked.gather.v1i16.v1p0(<1 x ptr> align 1 %p, <1 x i1> splat (i1 true), <1 x i16> zeroinitializer)
  ret <1 x i16> %x
}

declare <1 x i16> @llvm.masked.gather.v1i16.v1p0(<1 x ptr>, <1 x i1>, <1 x i16>)

attributes #0 = { "target-features"="+v,+unaligned-scalar-mem" }
