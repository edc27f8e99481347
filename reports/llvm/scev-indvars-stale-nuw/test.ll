; RUN: opt -passes='function(print<scalar-evolution>,indvars,instnamer,print<scalar-evolution>)' -mtriple=x86_64-linux-gnu -disable-output < %s 2>&1 | FileCheck %s
; With the fix built, llvm/utils/update_analyze_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x) {
entry:
  %mul = mul i8 %x, 1
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %sub, %bb ]
  %phi2 = phi i8 [ 0, %entry ], [ %add, %bb ]
  %add = add i8 %mul, %phi2
  %cmp = icmp slt i8 %add, 0
  br i1 %cmp, label %bb, label %exit

bb:
  %add2 = add nuw i8 %mul, %phi
  %sub = sub i8 %add2, 0
  br label %loop

exit:
  ret void
}
