; RUN: opt -passes='print<scalar-evolution>' -mtriple=x86_64-unknown-linux-gnu -disable-output < %s 2>&1 | FileCheck %s
; With the fix built, llvm/utils/update_analyze_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %top) {
entry:
  br label %loop

loop:
  %low = phi i8 [ 0, %entry ], [ %low.n, %loop ]
  %high = phi i8 [ %top, %entry ], [ %high.n, %loop ]
  %k = phi i8 [ 0, %entry ], [ %k.n, %loop ]
  %k.n = add i8 %k, 1
  %low.n = add nuw i8 %low, 60
  %high.n = add nsw i8 %high, -20
  %more = icmp ult i8 %low, %high
  br i1 %more, label %loop, label %done

done:
  ret i8 %k
}
