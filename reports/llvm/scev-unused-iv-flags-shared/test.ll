; RUN: opt -passes='print<scalar-evolution>' -mtriple=x86_64-unknown-linux-gnu -disable-output < %s 2>&1 | FileCheck %s
; With the fix built, llvm/utils/update_analyze_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %n) {
entry:
  br label %loop

loop:
  %spare = phi i8 [ -6, %entry ], [ %spare1, %loop ]
  %x = phi i8 [ -6, %entry ], [ %x1, %loop ]
  %k = phi i8 [ 0, %entry ], [ %k1, %loop ]
  %spare1 = add nuw i8 %spare, 3
  %x1 = add i8 %x, 3
  %k1 = add i8 %k, 1
  %go = icmp ne i8 %k, %n
  br i1 %go, label %loop, label %done

done:
  ret i8 %x
}
