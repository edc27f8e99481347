; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @f(<3 x i16> %x) {
entry:
  %call = call i16 @llvm.experimental.vector.extract.last.active.v3i16(<3 x i16> %x, <3 x i1> splat (i1 true), i16 0)
  ret i16 %call
}

declare i16 @llvm.experimental.vector.extract.last.active.v3i16(<3 x i16>, <3 x i1>, i16)
