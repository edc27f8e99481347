; RUN: llc -O0 -fast-isel -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(i8 signext %x) {
entry:
  %sext = sext i8 %x to i64
  %mul = mul i64 -1, %sext
  ret i64 %mul
}
