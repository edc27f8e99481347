; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i1 @f(i128 %x, i128 %y, i1 %c) {
entry:
  %to = select i1 %c, ptr blockaddress(@f, %multiply), ptr blockaddress(@f, %skip)
  indirectbr ptr %to, [label %multiply, label %skip]

multiply:
  %both = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 %x, i128 %y)
  %overflow = extractvalue { i128, i1 } %both, 1
  ret i1 %overflow

skip:
  ret i1 false
}

declare { i128, i1 } @llvm.umul.with.overflow.i128(i128, i128)
