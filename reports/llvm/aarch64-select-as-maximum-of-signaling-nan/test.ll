; RUN: llc -O1 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <8 x half> @f(ptr %p) #0 {
entry:
  %load = load <8 x half>, ptr %p, align 2
  %cmp = fcmp olt <8 x half> zeroinitializer, %load
  %select = select <8 x i1> %cmp, <8 x half> %load, <8 x half> zeroinitializer
  ret <8 x half> %select
}

attributes #0 = { "target-features"="+fullfp16" }
