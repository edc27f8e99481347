; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(i1 %c) {
entry:
  %buf = alloca [64 x i8], align 8
  %near = getelementptr i8, ptr %buf, i64 8
  %t = select i1 %c, ptr blockaddress(@f, %a), ptr blockaddress(@f, %b)
  indirectbr ptr %t, [label %a, label %b]

a:
  %n = ptrtoint ptr %near to i64
  ret i64 %n

b:
  %far = getelementptr i8, ptr %buf, i64 24
  store i64 9, ptr %far
  ret i64 1
}
