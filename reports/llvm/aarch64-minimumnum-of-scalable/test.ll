; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <vscale x 2 x half> @f(<vscale x 2 x half> %x) #0 {
entry:
  %call = call <vscale x 2 x half> @llvm.minimumnum.nxv2f16(<vscale x 2 x half> zeroinitializer, <vscale x 2 x half> %x)
  ret <vscale x 2 x half> %call
}

declare <vscale x 2 x half> @llvm.minimumnum.nxv2f16(<vscale x 2 x half>, <vscale x 2 x half>)

attributes #0 = { "target-features"="+sve2" }
