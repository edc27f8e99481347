; RUN: llc -O0 -mtriple=aarch64_be-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define <5 x i32> @f(<5 x i32> %x, <5 x i16> %x2) {
entry:
  %trunc = trunc <5 x i32> %x to <5 x i16>
  %zext = zext <5 x i16> %trunc to <5 x i32>
  %zext2 = zext <5 x i16> %x2 to <5 x i32>
  %mul = mul <5 x i32> %zext, %zext2
  ret <5 x i32> %mul
}
