; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define bfloat @f(i8 %x) {
entry:
  %call = call bfloat @llvm.ldexp.bf16.i8(bfloat 0xR0000, i8 %x)
  ret bfloat %call
}

declare bfloat @llvm.ldexp.bf16.i8(bfloat, i8)
