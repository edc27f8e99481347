; RUN: opt -passes='default<O2>' -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(<1 x i1> %c) {
entry:
  %sext = sext <1 x i1> %c to <1 x i8>
  %call = call i8 @llvm.vector.reduce.mul.v1i8(<1 x i8> %sext)
  ret i8 %call
}

declare i8 @llvm.vector.reduce.mul.v1i8(<1 x i8>)
