; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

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
