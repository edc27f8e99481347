; RUN: llc -O2 -mtriple=aarch64_be-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(ptr %p, <7 x bfloat> %x, <7 x double> %x2, <7 x bfloat> %x3) {
entry:
  store <7 x bfloat> %x3, ptr %p, align 2
  ret void
}
