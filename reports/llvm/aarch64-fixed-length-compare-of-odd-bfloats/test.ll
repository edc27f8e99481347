; RUN: llc -O0 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(<5 x bfloat> %x, ptr %p) #0 {
entry:
  %cmp = fcmp oeq <5 x bfloat> %x, zeroinitializer
  %zext = zext <5 x i1> %cmp to <5 x i8>
  store <5 x i8> %zext, ptr %p, align 4
  ret void
}

attributes #0 = { vscale_range(2, 2) "target-features"="+sve2" }
