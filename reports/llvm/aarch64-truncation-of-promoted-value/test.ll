; RUN: llc -O2 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  %zext = zext i8 0 to i28
  %trunc = trunc i28 %zext to i8
  %trunc2 = trunc i8 %trunc to i7
  %zext2 = zext i7 %trunc2 to i16
  %cmp = icmp ult i16 %zext2, 0
  ret void
}
