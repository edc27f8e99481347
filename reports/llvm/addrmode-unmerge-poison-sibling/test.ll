; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p, i1 %c) {
entry:
  %base = load ptr, ptr %p
  %far = getelementptr inbounds i8, ptr %base, i64 100000
  %to = select i1 %c, ptr blockaddress(@f, %big), ptr blockaddress(@f, %small)
  indirectbr ptr %to, [label %big, label %small]

big:
  call void @keep(ptr %far)
  ret i8 0

small:
  %near = getelementptr i8, ptr %base, i64 1
  %v = load i8, ptr %near
  ret i8 %v
}

declare void @keep(ptr)
