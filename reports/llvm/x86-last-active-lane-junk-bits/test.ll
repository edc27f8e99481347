; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(<3 x i16> %x, <3 x i16> %x2) {
entry:
  %trunc = trunc <3 x i16> %x to <3 x i1>
  %call = call i16 @llvm.experimental.vector.extract.last.active.v3i16(<3 x i16> %x2, <3 x i1> %trunc, i16 1)
  ret i16 %call
}

declare i16 @llvm.experimental.vector.extract.last.active.v3i16(<3 x i16>, <3 x i1>, i16)
