; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p, i64 %i, i64 %j, i1 %c, i1 %d) {
  %by4 = getelementptr inbounds i32, ptr %p, i64 %i
  %by8 = getelementptr inbounds i64, ptr %p, i64 %j
  %inner = select i1 %d, ptr %by4, ptr %by8
  %a = select i1 %c, ptr %p, ptr %inner
  %v = load i8, ptr %a
  ret i8 %v
}
