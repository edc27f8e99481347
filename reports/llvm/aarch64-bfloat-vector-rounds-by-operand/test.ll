; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(<8 x bfloat> %x, ptr %p) {
entry:
  %fneg = fneg <8 x bfloat> %x
  %fsub = fsub <8 x bfloat> <bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR7FC0, bfloat 0xR8000, bfloat 0xR7F80, bfloat 0xRFF80, bfloat 0xRBF80, bfloat 0xR3F80>, %fneg
  store <8 x bfloat> %fsub, ptr %p, align 2
  ret void
}
