; RUN: llc -O3 -global-isel -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f() {
entry:
  %call = call i26 @llvm.clmul.i26(i26 1, i26 0)
  %trunc = trunc i26 %call to i8
  ret i8 %trunc
}

declare i26 @llvm.clmul.i26(i26, i26)
