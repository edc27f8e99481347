; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define fp128 @f(fp128 %x) {
entry:
  %call = call fp128 @llvm.maximum.f128(fp128 %x, fp128 0xL00000000000000000000000000000000)
  ret fp128 %call
}

declare fp128 @llvm.maximum.f128(fp128, fp128)
