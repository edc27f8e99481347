; RUN: llc -O2 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @f(i16 %x) {
entry:
  %call = call i16 @llvm.fshr.i16(i16 %x, i16 %x, i16 -16384)
  %xor = xor i16 %call, -1
  ret i16 %xor
}

declare i16 @llvm.fshr.i16(i16, i16, i16)
