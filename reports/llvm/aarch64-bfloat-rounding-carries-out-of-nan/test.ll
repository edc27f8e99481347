; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %fpext = fpext <8 x half> <half 0xHBC00, half 0xH0001, half 0xH0000, half 0xH3C00, half 0xH4400, half 0xH3C00, half 0xHB000, half 0xH7FFF> to <8 x float>
  %fptrunc = fptrunc <8 x float> %fpext to <8 x bfloat>
  store <8 x bfloat> %fptrunc, ptr %p, align 2
  ret void
}
