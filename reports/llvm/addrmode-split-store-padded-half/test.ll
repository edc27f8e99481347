; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, half %weight, i16 %tag) {
  %bits = bitcast half %weight to i16
  %low = zext i16 %bits to i48
  %wide = zext i16 %tag to i48
  %high = shl i48 %wide, 24
  %pair = or i48 %low, %high
  store i48 %pair, ptr %p
  ret void
}
