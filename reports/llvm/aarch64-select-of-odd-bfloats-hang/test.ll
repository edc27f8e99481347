; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <5 x bfloat> @f(<5 x bfloat> %x) {
entry:
  %cmp = fcmp nnan ule <5 x bfloat> %x, zeroinitializer
  %select = select <5 x i1> %cmp, <5 x bfloat> <bfloat 0xR3F80, bfloat 0xRBF80, bfloat 0xR0000, bfloat 0xRBF80, bfloat 0xR40FF>, <5 x bfloat> zeroinitializer
  ret <5 x bfloat> %select
}
