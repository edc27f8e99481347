; RUN: llc -O2 -fast-isel -mtriple=aarch64_be-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define <1 x i64> @f(<1 x i32> %x) {
entry:
  %zext = zext <1 x i32> %x to <1 x i64>
  ret <1 x i64> %zext
}
