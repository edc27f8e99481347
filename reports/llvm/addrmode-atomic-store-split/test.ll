; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, float %weight, i32 %tag) {
  %bits = bitcast float %weight to i32
  %low = zext i32 %bits to i64
  %wide = zext i32 %tag to i64
  %high = shl i64 %wide, 32
  %pair = or i64 %low, %high
  store atomic i64 %pair, ptr %p release, align 8
  ret void
}
