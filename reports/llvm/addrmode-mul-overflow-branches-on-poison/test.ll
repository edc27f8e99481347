; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i128 @f(i128 %x, i128 %y) {
  %less = sub nuw i128 %x, 1
  %both = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 %less, i128 %y)
  %product = extractvalue { i128, i1 } %both, 0
  %none = icmp slt i128 %x, 1
  %r = select i1 %none, i128 0, i128 %product
  ret i128 %r
}

declare { i128, i1 } @llvm.umul.with.overflow.i128(i128, i128)
