; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f() #0 {
entry:
  %call = call i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32> zeroinitializer, <4 x i1> zeroinitializer, i32 0)
  ret i32 %call
}

declare i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32>, <4 x i1>, i32)

attributes #0 = { "target-cpu"="x86-64-v2" }
