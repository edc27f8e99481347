; RUN: opt -passes='default<O2>' -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define float @f(float %x, float %x2) {
entry:
  %fneg = fneg float %x2
  %fmul = fmul float %x, %fneg
  %fadd = fadd ninf float 0.000000e+00, %fmul
  ret float %fadd
}
