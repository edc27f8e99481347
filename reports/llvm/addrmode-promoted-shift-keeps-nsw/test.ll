; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(ptr %p) {
  %byte = load i8, ptr %p
  %odd = zext i8 %byte to i24
  %negative = or i24 %odd, -256
  %shifted = shl nsw i24 %negative, 12
  %wide = zext i24 %shifted to i32
  %low = and i32 %wide, 65535
  ret i32 %low
}
