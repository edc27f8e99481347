; RUN: llc -O0 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @f() {
entry:
  %call = call i64 @llvm.experimental.vector.extract.last.active.v1i64(<1 x i64> zeroinitializer, <1 x i1> splat (i1 true), i64 1)
  ret i64 %call
}

declare i64 @llvm.experimental.vector.extract.last.active.v1i64(<1 x i64>, <1 x i1>, i64)
