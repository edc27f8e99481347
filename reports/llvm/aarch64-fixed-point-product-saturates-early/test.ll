; RUN: llc -O1 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i114 @f(i114 %x) {
entry:
  %call = call i114 @llvm.umul.fix.sat.i114(i114 %x, i114 %x, i32 113)
  ret i114 %call
}

declare i114 @llvm.umul.fix.sat.i114(i114, i114, i32)
