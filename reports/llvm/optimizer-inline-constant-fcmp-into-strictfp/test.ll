; RUN: opt -passes=inline -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(double %x) #0 {
entry:
  %call = call i1 @f2(double %x)
  ret void
}

define i1 @f2(double %x) {
entry:
  %cmp = fcmp true double %x, 0.000000e+00
  ret i1 false
}

attributes #0 = { strictfp }
