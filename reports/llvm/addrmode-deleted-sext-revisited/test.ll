; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=riscv64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define ptr @f(ptr %p, i8 %x) {
entry:
  %first = sext i8 %x to i64
  %a = getelementptr [0 x i32], ptr %p, i64 %first
  br label %exit

exit:
  call void asm sideeffect "", "*m"(ptr elementtype(i64) %a)
  %second = sext i8 %x to i64
  %b = getelementptr i8, ptr %p, i64 %second
  ret ptr %b
}
